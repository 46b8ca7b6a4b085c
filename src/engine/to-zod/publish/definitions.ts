import type { Definition } from "../../schema/normal-form.ts";

interface Naming {
  stemOf?: (name: string) => string;
  isReserved?: (name: string) => boolean;
}

/** Many clients do not unescape a `$ref`, so names keep to characters that need no escape. */
function pointerSafe(name: string): string {
  return name.replace(/[^\w.-]/g, "_") || "_";
}

/** Gives each definition of one document a name of its own. */
export class DefinitionNames {
  readonly #names = new Map<Definition, string>();
  readonly #taken = new Set<string>();
  readonly #lastSuffix = new Map<string, number>();
  readonly #unwritten: [name: string, definition: Definition][] = [];
  readonly #stemOf: (name: string) => string;
  readonly #isReserved: (name: string) => boolean;

  constructor({ stemOf = pointerSafe, isReserved = () => false }: Naming = {}) {
    this.#stemOf = stemOf;
    this.#isReserved = isReserved;
  }

  nameOf(definition: Definition): string {
    let name = this.#names.get(definition);
    if (name === undefined) {
      name = this.claim(definition.name);
      this.#names.set(definition, name);
      this.#unwritten.push([name, definition]);
    }
    return name;
  }

  /** Takes the free name that is nearest to `wanted`. */
  claim(wanted: string): string {
    const stem = this.#stemOf(wanted);
    let suffix = this.#lastSuffix.get(stem) ?? 1;
    let name = stem;
    while (this.#taken.has(name) || name in Object.prototype || this.#isReserved(name)) {
      name = `${stem}_${++suffix}`;
    }
    this.#lastSuffix.set(stem, suffix);
    this.#taken.add(name);
    return name;
  }

  /** The definitions that were named since the last call, and those that are named while it runs. */
  *takeUnwritten(): Generator<[name: string, definition: Definition]> {
    yield* this.#unwritten;
    this.#unwritten.length = 0;
  }
}
