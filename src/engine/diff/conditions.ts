import { canonicalJson, isObject, type Json } from "../json/value.ts";
import { standsAlone } from "../schema/merge/members.ts";
import type { MergedSchema, Part } from "../schema/merge/merger.ts";
import { below, originOf } from "../schema/normal-form.ts";
import { isBlank } from "../schema/walk.ts";
import { code } from "../text.ts";
import type { Exclusion, Kind } from "./alternatives.ts";
import { type Comparer, type Comparison, NARROWS, WIDENS } from "./comparison.ts";

/** A rule that is compared as a whole: two are the same when their text and all their schemas are. */
interface Condition {
  keyword: string;
  text: string;
  schemas: MergedSchema[];
}

const CANNOT_DECIDE = "Wiretype cannot decide what that does to the calls it accepts";
const OVERLAP = "a value that matches two `oneOf` branches; Wiretype cannot decide whether there is one";

export function compareConditions(
  comparer: Comparer,
  result: Comparison,
  kind: Kind,
  rivals: [Exclusion[], Exclusion[]],
): void {
  const was = [...conditionsOf(result.before, kind), ...rivals[0].map(asCondition)];
  const is = [...conditionsOf(result.after, kind), ...rivals[1].map(asCondition)];
  const same = (a: Condition, b: Condition): boolean =>
    comparer.spend(1) &&
    a.text === b.text &&
    a.schemas.every((merged, i) => comparer.compare(merged, b.schemas[i] as MergedSchema).effect === 0);
  const lost = was.find((a, i) => ![...is.slice(i, i + 1), ...is].some((b) => same(a, b)));
  const added = is.find((b, i) => ![...was.slice(i, i + 1), ...was].some((a) => same(a, b)));

  if (lost && added) {
    const change =
      lost.keyword === "oneOf"
        ? "changed a `oneOf` whose branches may overlap"
        : `has a different ${code(lost.keyword)} rule`;
    result.note("undecided", lost.keyword, `${change}; ${CANNOT_DECIDE}`);
  } else if (lost?.keyword === "oneOf") {
    result.note("undecided", "oneOf", `no longer rejects ${OVERLAP}`, { effect: WIDENS });
  } else if (added?.keyword === "oneOf") {
    result.note("undecided", "oneOf", `now rejects ${OVERLAP}`, { effect: NARROWS });
  } else if (lost) {
    result.note("widened", lost.keyword, `is no longer held to its ${code(lost.keyword)} rule`);
  } else if (added) {
    result.note("narrowed", added.keyword, `is now held to a new ${code(added.keyword)} rule`);
  }

  const contextual = contextualKeyword(result.before, kind) ?? contextualKeyword(result.after, kind);
  if (contextual)
    result.note("undecided", contextual, `was rewritten around ${code(contextual)}; ${CANNOT_DECIDE}`);
}

function asCondition({ keyword, merged }: Exclusion): Condition {
  return { keyword, text: "not", schemas: [merged] };
}

function conditionsOf(merged: MergedSchema, kind: Kind): Condition[] {
  const conditions = merged.dangling.map(
    (ref): Condition => ({ keyword: "$ref", text: `$ref ${ref}`, schemas: [] }),
  );
  for (const part of merged.parts) {
    const { schema } = part;
    const at = (keyword: string): MergedSchema => merged.merger.merge(below(part, keyword), part.pointer);
    if (schema.if !== undefined && (schema.then !== undefined || schema.else !== undefined)) {
      conditions.push({ keyword: "if", text: "if", schemas: ["if", "then", "else"].map(at) });
    }
    if (kind === "array" && schema.contains !== undefined) {
      const counts = [part.schema.minContains ?? 1, part.schema.maxContains];
      conditions.push({
        keyword: "contains",
        text: `contains ${JSON.stringify(counts)}`,
        schemas: [at("contains")],
      });
    }
    if (kind === "object") conditions.push(...dependenciesOf(merged, part));
  }
  return conditions;
}

function dependenciesOf({ merger }: MergedSchema, part: Part): Condition[] {
  return ["dependentRequired", "dependentSchemas"].flatMap((keyword) => {
    const table = part.schema[keyword];
    if (!isObject(table)) return [];
    const written = originOf(part.schema).spellings?.[keyword] ?? keyword;
    return Object.entries(table).map(([name, needs]): Condition => {
      const names: Json = Array.isArray(needs) ? needs.toSorted() : null;
      const schemas = names ? [] : [merger.merge(below(part, keyword, name), part.pointer)];
      return { keyword: written, text: canonicalJson([name, names]), schemas };
    });
  });
}

const UNEVALUATED: Partial<Record<Kind, string>> = {
  object: "unevaluatedProperties",
  array: "unevaluatedItems",
};

/** A keyword whose meaning depends on how the schema around it is written. */
function contextualKeyword({ parts }: MergedSchema, kind: Kind): string | undefined {
  const unevaluated = UNEVALUATED[kind];
  for (const part of parts) {
    if (originOf(part.schema).unread) return "$ref";
    const value = unevaluated && part.schema[unevaluated];
    if (value !== undefined && !isBlank(value) && !standsAlone(part)) return unevaluated;
  }
  return undefined;
}
