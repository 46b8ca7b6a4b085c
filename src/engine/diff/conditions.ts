import { isObject } from "../json/value.ts";
import { standsAlone } from "../schema/merge/members.ts";
import type { MergedSchema, Part } from "../schema/merge/merger.ts";
import { below, originOf } from "../schema/normal-form.ts";
import { isBlank } from "../schema/walk.ts";
import { code } from "../text.ts";
import type { Exclusion, Kind } from "./alternatives.ts";
import { type Comparer, type Comparison, type Directions, EITHER, NARROWS, WIDENS } from "./comparison.ts";

/** How a condition changes when one of its subschemas accepts more values. */
type Polarity = "looser" | "stricter" | "unknown";

/** A constraint, such as `if`, `not` or `contains`, that is compared as a whole with one of the same `id`. */
interface Condition {
  keyword: string;
  id: string;
  schemas: [MergedSchema, Polarity][];
  /** Set for `minContains` and `maxContains`. Higher is stricter. */
  strictness?: number;
}

const CANNOT_DECIDE = "Wiretype cannot decide what that does to the calls it accepts";
const OVERLAP = "a value that matches two `oneOf` branches; Wiretype cannot decide whether there is one";

export function compareConditions(
  result: Comparison,
  kind: Kind,
  exclusions: [Exclusion[], Exclusion[]],
): void {
  const was = [...conditionsOf(result.before, kind), ...exclusions[0].map(asCondition)];
  const is = [...conditionsOf(result.after, kind), ...exclusions[1].map(asCondition)];
  const find = (conditions: Condition[], index: number, test: (other: Condition) => boolean): boolean =>
    [...conditions.slice(index, index + 1), ...conditions].some(test);
  const lost = was.find((a, i) => !find(is, i, (b) => lacksEffect(result.comparer, a, b, WIDENS)));
  const added = is.find((b, i) => !find(was, i, (a) => lacksEffect(result.comparer, a, b, NARROWS)));

  if (lost && added) {
    const change =
      lost.keyword === "oneOf"
        ? "changed a `oneOf` whose branches may overlap"
        : `has a different ${code(lost.keyword)} rule`;
    result.undecided(lost.keyword, `${change}; ${CANNOT_DECIDE}`);
  } else if (lost?.keyword === "oneOf") {
    result.undecided("oneOf", `no longer rejects ${OVERLAP}`, { effect: WIDENS });
  } else if (added?.keyword === "oneOf") {
    result.undecided("oneOf", `now rejects ${OVERLAP}`, { effect: NARROWS });
  } else if (lost) {
    const change = is.some(({ id }) => id === lost.id) ? "has a looser" : "no longer has its";
    result.note("widened", lost.keyword, `${change} ${code(lost.keyword)} rule`);
  } else if (added) {
    const change = was.some(({ id }) => id === added.id) ? "has a stricter" : "has a new";
    result.note("narrowed", added.keyword, `${change} ${code(added.keyword)} rule`);
  }

  // These keywords were ignored so far. Each can only make the schema that has it accept fewer values.
  const [old, current] = [contextualKeyword(result.before, kind), contextualKeyword(result.after, kind)];
  const keyword = old ?? current;
  if (!keyword) return;
  const effect = (old ? WIDENS : 0) | (current ? NARROWS : 0);
  result.undecided(keyword, `was rewritten around ${code(keyword)}; ${CANNOT_DECIDE}`, { effect });
}

/** True if it is certain that replacing `a` with `b` does not have this effect. */
function lacksEffect(comparer: Comparer, a: Condition, b: Condition, effect: Directions): boolean {
  if (!comparer.spend(1) || a.id !== b.id) return false;
  const stricterBy = (b.strictness ?? 0) - (a.strictness ?? 0);
  if (effect === NARROWS ? stricterBy > 0 : stricterBy < 0) return false;
  const causes = { looser: effect, stricter: EITHER ^ effect, unknown: EITHER };
  return a.schemas.every(
    ([merged, polarity], i) =>
      (comparer.compare(merged, b.schemas[i]?.[0] as MergedSchema).effect & causes[polarity]) === 0,
  );
}

function asCondition({ keyword, merged }: Exclusion): Condition {
  return { keyword, id: "not", schemas: [[merged, "stricter"]] };
}

function conditionsOf(merged: MergedSchema, kind: Kind): Condition[] {
  const conditions = merged.dangling.map(
    (ref): Condition => ({ keyword: "$ref", id: `$ref ${ref}`, schemas: [] }),
  );
  for (const part of merged.parts) {
    const { schema } = part;
    const at = (keyword: string, polarity: Polarity): [MergedSchema, Polarity] => [
      merged.merger.merge(below(part, keyword), part.pointer),
      polarity,
    ];
    if (schema.if !== undefined && (schema.then !== undefined || schema.else !== undefined)) {
      const schemas = [at("if", "unknown"), at("then", "looser"), at("else", "looser")];
      conditions.push({ keyword: "if", id: "if", schemas });
    }
    if (kind === "array" && schema.contains !== undefined) {
      const [keyword, min, max] = ["contains", Number(schema.minContains ?? 1), schema.maxContains];
      if (min > 0)
        conditions.push({ keyword, id: "minContains", schemas: [at(keyword, "looser")], strictness: min });
      if (typeof max === "number")
        conditions.push({ keyword, id: "maxContains", schemas: [at(keyword, "stricter")], strictness: -max });
    }
    if (kind === "object") conditions.push(...dependenciesOf(merged, part));
  }
  return conditions;
}

function dependenciesOf({ merger }: MergedSchema, part: Part): Condition[] {
  return ["dependentRequired", "dependentSchemas"].flatMap((normalName) => {
    const table = part.schema[normalName];
    if (!isObject(table)) return [];
    const keyword = originOf(part.schema).sourceKeywords?.[normalName] ?? normalName;
    return Object.entries(table).flatMap(([name, needs]): Condition[] => {
      if (Array.isArray(needs))
        return needs.map((needed) => ({ keyword, id: JSON.stringify([name, needed]), schemas: [] }));
      const schema = merger.merge(below(part, normalName, name), part.pointer);
      return [{ keyword, id: JSON.stringify([name]), schemas: [[schema, "looser"]] }];
    });
  });
}

const UNEVALUATED: Partial<Record<Kind, string>> = {
  object: "unevaluatedProperties",
  array: "unevaluatedItems",
};

/** The first keyword that cannot be compared alone: an `unevaluated…` keyword, or a `$ref` that was not read. */
function contextualKeyword({ parts }: MergedSchema, kind: Kind): string | undefined {
  const unevaluated = UNEVALUATED[kind];
  for (const part of parts) {
    if (originOf(part.schema).unread) return "$ref";
    const value = unevaluated && part.schema[unevaluated];
    if (value !== undefined && !isBlank(value) && !standsAlone(part)) return unevaluated;
  }
  return undefined;
}
