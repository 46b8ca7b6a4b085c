import { getOrCreate } from "../../cache/memoize.ts";
import { valueAt } from "../../json/pointer.ts";
import { isObject, type JsonObject, jsonEqual } from "../../json/value.ts";
import type { Definition } from "../../schema/normal-form.ts";
import { isBlank } from "../../schema/walk.ts";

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
    return getOrCreate(this.#names, definition, () => {
      const name = this.claim(definition.name);
      this.#unwritten.push([name, definition]);
      return name;
    });
  }

  /** Reserves `wanted`, with a number added if that name is taken. */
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

/** A pointer segment that is the same in every draft, with a name that needs no escape. */
const STEP = /\/(?:properties\/[\w.-]+|(?:anyOf|oneOf|allOf)\/\d+|items|additionalProperties)(?=\/|$)/gy;

/**
 * Whether a definition is published at the same pointer as in the source. A `$ref` to a property then stays
 * unchanged: a copy in `$defs` would repeat that property's size and problems.
 */
export function isPublishedInPlace({ pointer, schema }: Definition, root: JsonObject): boolean {
  const steps = pointer.match(STEP) ?? [];
  if (steps.length === 0 || steps.join("") !== pointer || isBlank(schema)) return false;
  let node = root;
  for (const step of steps) {
    // Tuples are rewritten, and a `$ref` may be inlined.
    const next = node.prefixItems === undefined && node.$ref === undefined && valueAt(node, step);
    if (!isObject(next)) return false;
    node = next;
  }
  return jsonEqual(node, schema);
}
