import type { Definition } from "../../schema/normal-form.ts";

interface NamingRules {
  stemOf?: (name: string) => string;
  isReserved?: (name: string) => boolean;
}

/** Many clients do not unescape a `$ref`, so names keep to characters that need no escape. */
function pointerSafe(name: string): string {
  return name.replace(/[^\w.-]/g, "_") || "_";
}

/** Gives each definition of one published document a name of its own. */
export class DefinitionNames {
  readonly #names = new Map<Definition, string>();
  readonly #taken = new Set<string>();
  readonly #lastSuffix = new Map<string, number>();
  readonly #stemOf: (name: string) => string;
  readonly #isReserved: (name: string) => boolean;
  /** Named, but not yet written. */
  readonly unwritten: [name: string, definition: Definition][] = [];

  constructor({ stemOf = pointerSafe, isReserved = () => false }: NamingRules = {}) {
    this.#stemOf = stemOf;
    this.#isReserved = isReserved;
  }

  nameOf(definition: Definition): string {
    const known = this.#names.get(definition);
    if (known !== undefined) return known;
    const stem = this.#stemOf(definition.name);
    let suffix = this.#lastSuffix.get(stem) ?? 1;
    let name = stem;
    while (this.#taken.has(name) || name in Object.prototype || this.#isReserved(name)) {
      name = `${stem}_${++suffix}`;
    }
    this.#lastSuffix.set(stem, suffix);
    this.#taken.add(name);
    this.#names.set(definition, name);
    this.unwritten.push([name, definition]);
    return name;
  }
}
