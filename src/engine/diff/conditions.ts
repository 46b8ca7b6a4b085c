import { canonicalJson, isObject, type Json } from "../json/value.ts";
import { isBlank } from "../schema/walk.ts";
import { code } from "../text.ts";
import type { Exclusion, Kind } from "./alternatives.ts";
import { type Comparer, type Comparison, NARROWS, WIDENS } from "./comparison.ts";
import { standsAlone } from "./members.ts";
import { type Part, type Shape, sourceAt } from "./shape.ts";

/** A rule that is compared as a whole: two are the same when their text and all their shapes are. */
interface Condition {
  keyword: string;
  text: string;
  shapes: Shape[];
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
    a.shapes.every((shape, i) => comparer.compare(shape, b.shapes[i] as Shape).effect === 0);
  const lost = was.find((a, i) => ![...is.slice(i, i + 1), ...is].some((b) => same(a, b)));
  const added = is.find((b, i) => ![...was.slice(i, i + 1), ...was].some((a) => same(a, b)));

  if (lost && added) {
    const change =
      lost.keyword === "oneOf"
        ? "changed a `oneOf` whose branches may overlap"
        : `has a different ${code(lost.keyword)} rule`;
    result.note("undecided", lost.keyword, `${change}; ${CANNOT_DECIDE}`);
  } else if (lost?.keyword === "oneOf") {
    result.note("undecided", "oneOf", `no longer refuses ${OVERLAP}`, { effect: WIDENS });
  } else if (added?.keyword === "oneOf") {
    result.note("undecided", "oneOf", `now refuses ${OVERLAP}`, { effect: NARROWS });
  } else if (lost) {
    result.note("widened", lost.keyword, `is no longer held to its ${code(lost.keyword)} rule`);
  } else if (added) {
    result.note("narrowed", added.keyword, `is now held to a new ${code(added.keyword)} rule`);
  }

  const contextual = contextualKeyword(result.before, kind) ?? contextualKeyword(result.after, kind);
  if (contextual)
    result.note("undecided", contextual, `was rewritten around ${code(contextual)}; ${CANNOT_DECIDE}`);
}

function asCondition({ keyword, shape }: Exclusion): Condition {
  return { keyword, text: "not", shapes: [shape] };
}

function conditionsOf(shape: Shape, kind: Kind): Condition[] {
  const conditions = shape.dangling.map(
    (ref): Condition => ({ keyword: "$ref", text: `$ref ${ref}`, shapes: [] }),
  );
  for (const part of shape.parts) {
    const { node } = part;
    const at = (keyword: string): Shape =>
      shape.reader.shape(sourceAt(part, node[keyword], keyword), part.pointer);
    if (node.if !== undefined && (node.then !== undefined || node.else !== undefined)) {
      conditions.push({ keyword: "if", text: "if", shapes: ["if", "then", "else"].map(at) });
    }
    if (kind === "array" && node.contains !== undefined) {
      const counts = [
        shape.reader.keyword(part, "minContains") ?? 1,
        shape.reader.keyword(part, "maxContains"),
      ];
      conditions.push({
        keyword: "contains",
        text: `contains ${JSON.stringify(counts)}`,
        shapes: [at("contains")],
      });
    }
    if (kind === "object") conditions.push(...dependenciesOf(shape, part));
  }
  return conditions;
}

function dependenciesOf({ reader }: Shape, part: Part): Condition[] {
  return ["dependencies", "dependentRequired", "dependentSchemas"].flatMap((keyword) => {
    const table = reader.keyword(part, keyword);
    if (!isObject(table)) return [];
    return Object.entries(table).map(([name, needs]): Condition => {
      const names: Json = Array.isArray(needs) ? needs.toSorted() : null;
      const shapes = names ? [] : [reader.shape(sourceAt(part, needs, keyword, name), part.pointer)];
      return { keyword, text: canonicalJson([name, names]), shapes };
    });
  });
}

const UNEVALUATED: Partial<Record<Kind, string>> = {
  object: "unevaluatedProperties",
  array: "unevaluatedItems",
};

/** A keyword whose meaning depends on how the schema around it is written. */
function contextualKeyword({ parts, reader }: Shape, kind: Kind): string | undefined {
  const unevaluated = UNEVALUATED[kind];
  for (const part of parts) {
    const dynamic = ["$dynamicRef", "$recursiveRef"].find((keyword) => keyword in part.node);
    if (dynamic) return dynamic;
    const value = unevaluated && reader.keyword(part, unevaluated);
    if (value !== undefined && !isBlank(value) && !standsAlone(part)) return unevaluated;
  }
  return undefined;
}
