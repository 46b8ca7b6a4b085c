import type { Path } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject, setOwn } from "../../json/value.ts";
import { hasAny } from "../keywords.ts";
import type { AjvBuild } from "./compiles.ts";

/** A subschema, applied at one location in the value. */
export interface Visit {
  node: Json;
  path: Path;
  /** The innermost `anyOf` or `oneOf` that was being tried. */
  union: JsonObject | undefined;
}

export interface Failure extends Visit {
  keyword: string;
  /** Ajv's own message, without the location that it starts with. */
  message: string;
  /** The property that is missing or not allowed. */
  property?: string;
}

export interface AjvOptions {
  build?: AjvBuild;
  coerceTypes?: boolean;
  allErrors?: boolean;
  /** Says whether a value fits a format. Without it, every value does. */
  formats?: (format: string, value: Json) => boolean;
}

/** What all the checks of one validation share. */
export interface Run {
  root: JsonObject;
  build: AjvBuild;
  options: AjvOptions;
  failures: Failure[];
  coercions: Visit[];
  steps: number;
  checkKeywords(check: Check): boolean;
}

/** Where a value is stored. */
interface Slot {
  parent: JsonObject | Json[];
  key: string | number;
  path: Path;
}

/** How many subschemas one validation may visit. */
const MAX_STEPS = 200_000;

/** Not modelled: dynamic references, and `unevaluatedItems` beside a union, where Ajv miscounts the items. */
function isNotModelled(node: JsonObject): boolean {
  const isMiscounted = node.unevaluatedItems !== undefined && hasAny(node, ["anyOf", "oneOf", "if"]);
  return isMiscounted || hasAny(node, ["$dynamicRef", "$recursiveRef"]);
}

/** The validation of one value against one subschema, as the code of a keyword sees it. */
export class Check {
  readonly run: Run;
  readonly node: JsonObject;
  /** The keys and indices that a keyword has evaluated, for `unevaluatedProperties` and `unevaluatedItems`. */
  evaluated: (string | number)[] = [];
  readonly #slot: Slot;
  readonly #union: JsonObject | undefined;

  constructor(run: Run, node: Json | undefined, slot: Slot, union?: JsonObject) {
    this.run = run;
    // No keyword runs on a node that is not an object.
    this.node = node as JsonObject;
    this.#slot = slot;
    this.#union = union;
  }

  passes(): boolean {
    const { node, run } = this;
    if (++run.steps > MAX_STEPS) throw new RangeError("too many steps");
    if (!isObject(node)) return node !== false || this.fail("false", "boolean schema is false");
    if (run.build !== "draft-07" && isNotModelled(node)) throw new RangeError("no verdict");
    return run.checkKeywords(this);
  }

  /** It is read again for each keyword, since the previous one may have coerced it. */
  get value(): Json {
    return (this.#slot.parent as JsonObject)[this.#slot.key] as Json;
  }

  coerceTo(value: Json): true {
    const { parent, key, path } = this.#slot;
    setOwn(parent as JsonObject, String(key), value);
    this.run.coercions.push({ node: this.node, path, union: this.#union });
    return true;
  }

  fail(keyword: string, message: string, property?: string): false {
    const { node } = this;
    this.run.failures.push({ node, path: this.#slot.path, union: this.#union, keyword, message, property });
    return false;
  }

  /** Validates the same value against another subschema. */
  here(schema: Json | undefined, union = this.#union): boolean {
    const inner = new Check(this.run, schema, this.#slot, union);
    const valid = inner.passes();
    // Draft-07 has no `unevaluated*` keywords. Remove duplicates, or nested `$ref`s grow the list exponentially.
    if (valid && this.run.build !== "draft-07")
      this.evaluated = [...new Set(this.evaluated.concat(inner.evaluated))];
    return valid;
  }

  /** Validates one property or item of the value, which then counts as evaluated. */
  member(schema: Json | undefined, key: string | number): boolean {
    this.evaluated.push(key);
    const slot = { parent: this.value as JsonObject, key, path: [...this.#slot.path, key] };
    return new Check(this.run, schema, slot, this.#union).passes();
  }

  /** Validates the name of a property. */
  name(schema: Json, name: string): boolean {
    const slot = { parent: [name], key: 0, path: this.#slot.path };
    return new Check(this.run, schema, slot, this.#union).passes();
  }

  /** Runs `attempt`, and drops its failures if it passes, or else if it is only a condition. */
  trying(attempt: () => boolean, { isCondition = false } = {}): boolean {
    const { failures } = this.run;
    const before = failures.length;
    const valid = attempt();
    if (valid || isCondition) failures.length = before;
    return valid;
  }

  /** Like `every`, but with `allErrors` it goes on after a failure. */
  all<T>(items: readonly T[], passes: (item: T, index: number) => boolean): boolean {
    return this.run.options.allErrors ? items.filter(passes).length === items.length : items.every(passes);
  }
}
