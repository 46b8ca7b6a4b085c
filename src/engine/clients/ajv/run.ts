import type { Path } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject, jsonTypeOf, setOwn } from "../../json/value.ts";
import { refsOf } from "../../schema/refs.ts";
import { allowsType, declaredTypes } from "../../schema/types.ts";
import { hasAny } from "../rule.ts";
import type { AjvBuild } from "./builds.ts";
import type { Check, Failure, FormatCheck, Visit } from "./check.ts";
import { checkAnyType, checkOwnType } from "./keywords.ts";
import { coerce } from "./limits.ts";

export interface AjvOptions {
  build?: AjvBuild;
  coerceTypes?: boolean;
  allErrors?: boolean;
  formats?: FormatCheck;
}

export interface AjvResult {
  /** Null when the schema's references make the check endless or too long, or this model does not cover the schema. */
  valid: boolean | null;
  /** The value after coercion. */
  value: Json;
  /** Without `allErrors`, the last one is the reason for the rejection. */
  failures: Failure[];
  coercions: Visit[];
}

/** How many subschemas one check may visit. */
const MAX_STEPS = 200_000;

/** Not modelled: dynamic references, and `unevaluatedItems` beside a union, where Ajv miscounts the items. */
function isNotModelled(node: JsonObject): boolean {
  const isMiscounted = node.unevaluatedItems !== undefined && hasAny(node, ["anyOf", "oneOf", "if"]);
  return isMiscounted || hasAny(node, ["$dynamicRef", "$recursiveRef"]);
}

/** What all the checks of one validation share. */
interface Run extends AjvOptions {
  root: JsonObject;
  build: AjvBuild;
  failures: Failure[];
  coercions: Visit[];
  steps: number;
}

/**
 * Validates a value as Ajv does. Ajv itself needs `eval`, so it cannot run in the page. Keywords run in Ajv's order,
 * because a coercion made in a branch that then fails is not undone.
 */
export function runAjv(
  root: JsonObject,
  input: Json,
  options: AjvOptions = {},
  start: Json = root,
): AjvResult {
  const { build = "draft-07", coerceTypes, allErrors, formats } = options;
  const run: Run = { root, build, coerceTypes, allErrors, formats, failures: [], coercions: [], steps: 0 };
  // Coercion replaces a value in its parent, so the root needs a parent too.
  const parent = [coerceTypes && typeof input === "object" ? structuredClone(input) : input];
  try {
    const valid = new SubschemaCheck(run, start, { parent, key: 0, path: [] }, undefined).passes();
    return { valid, value: parent[0] as Json, failures: run.failures, coercions: run.coercions };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { valid: null, value: input, failures: [], coercions: [] };
  }
}

/** Where a value is stored. */
interface Slot {
  parent: JsonObject | Json[];
  key: string | number;
  path: Path;
}

class SubschemaCheck implements Check {
  readonly node: JsonObject;
  readonly build: AjvBuild;
  readonly formats: FormatCheck | undefined;
  evaluated: (string | number)[] = [];
  readonly #run: Run;
  readonly #slot: Slot;
  readonly #union: JsonObject | undefined;

  constructor(run: Run, node: Json | undefined, slot: Slot, union: JsonObject | undefined) {
    // `passes` runs no keyword on a node that is not an object.
    this.node = node as JsonObject;
    this.build = run.build;
    this.formats = run.formats;
    this.#run = run;
    this.#slot = slot;
    this.#union = union;
  }

  passes(): boolean {
    const { node } = this;
    const { allErrors } = this.#run;
    if (++this.#run.steps > MAX_STEPS) throw new RangeError("too many steps");
    if (!isObject(node)) return node !== false || this.fail("false", "boolean schema is false");
    if (this.build !== "draft-07" && isNotModelled(node)) throw new RangeError("no verdict");
    let valid = this.#passesType();
    if (valid || allErrors) valid = this.#passesForAnyType() && valid;
    if (valid || allErrors) valid = checkOwnType(this, this.#value()) && valid;
    return valid;
  }

  /** The value being validated. It is read again for each keyword, since the previous one may have coerced it. */
  #value(): Json {
    return (this.#slot.parent as JsonObject)[this.#slot.key] as Json;
  }

  #passesType(): boolean {
    const { node } = this;
    const { coerceTypes, coercions } = this.#run;
    const value = this.#value();
    const types = declaredTypes(node);
    if (!types?.length || allowsType(types, jsonTypeOf(value))) return true;
    const coerced = coerceTypes
      ? types.map((type) => coerce(value, type)).find((each) => each !== undefined)
      : undefined;
    if (coerced === undefined) {
      // Inside a branch or a condition Ajv goes on with these keywords, and what they coerce stays coerced.
      if (coerceTypes) this.#passesForAnyType();
      return this.fail("type", `must be ${node.type}`);
    }
    const { parent, key, path } = this.#slot;
    setOwn(parent as JsonObject, String(key), coerced);
    coercions.push({ node, path, union: this.#union });
    return true;
  }

  #passesForAnyType(): boolean {
    const { node } = this;
    const valid = node.$ref === undefined || this.here(refsOf(this.#run.root).resolve(node)?.schema);
    if (!valid && !this.#run.allErrors) return false;
    return checkAnyType(this, () => this.#value()) && valid;
  }

  fail(keyword: string, message: string, property?: string): false {
    const { node } = this;
    this.#run.failures.push({ node, path: this.#slot.path, union: this.#union, keyword, message, property });
    return false;
  }

  here(schema: Json | undefined, union = this.#union): boolean {
    const inner = new SubschemaCheck(this.#run, schema, this.#slot, union);
    const valid = inner.passes();
    // Draft-07 has no `unevaluated*` keywords. Remove duplicates, or nested `$ref`s grow the list exponentially.
    if (valid && this.build !== "draft-07")
      this.evaluated = [...new Set(this.evaluated.concat(inner.evaluated))];
    return valid;
  }

  member(schema: Json | undefined, key: string | number): boolean {
    const slot = { parent: this.#value() as JsonObject, key, path: [...this.#slot.path, key] };
    return new SubschemaCheck(this.#run, schema, slot, this.#union).passes();
  }

  name(schema: Json | undefined, name: string): boolean {
    const slot = { parent: [name], key: 0, path: this.#slot.path };
    return new SubschemaCheck(this.#run, schema, slot, this.#union).passes();
  }

  trying(attempt: () => boolean, drops = (valid: boolean): boolean => valid): boolean {
    const { failures } = this.#run;
    const before = failures.length;
    const valid = attempt();
    if (drops(valid)) failures.length = before;
    return valid;
  }

  all<T>(items: readonly T[], passes: (item: T, index: number) => boolean): boolean {
    return this.#run.allErrors ? items.filter(passes).length === items.length : items.every(passes);
  }
}
