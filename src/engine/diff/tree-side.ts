import { type Digits, digitsBelow, scalarText, stringifyExact } from "../json/digits.ts";
import { joinPointer, splitPointer } from "../json/pointer.ts";
import type { Json, JsonType } from "../json/value.ts";
import { groupBy } from "../lists.ts";
import { itemOf, otherKeysOf, propertyNames, propertyOf, requiredNames } from "../schema/merge/members.ts";
import { acceptsNothing, type MergedSchema, type Part } from "../schema/merge/merger.ts";
import { follow, typesOf, writtenTypes } from "../schema/normal-form.ts";
import { commonTypes } from "../schema/types.ts";
import { shorten } from "../text.ts";
import { type Limit, numberLimit, SIZES, type Sized, sizeLimit, stringPatterns } from "./limits.ts";
import { discriminatorsOf } from "./pairing.ts";
import type { TreeSide } from "./types.ts";

/** The members of a `TreeSide` that depend only on the subschema, and not on where it is used. */
export type SideFacts = Omit<TreeSide, "required" | "cycle">;

/** Describes a subschema for its tree row. `content` is the non-null branch if it is nullable, else `merged`. */
export function describeSide(
  merged: MergedSchema,
  content: MergedSchema,
  digits: Digits | undefined,
): SideFacts {
  const [outer] = merged.parts;
  const description = first(merged, "description") ?? first(content, "description");
  const isIntersection = merged.parts.some(
    ({ schema }) => Array.isArray(schema.allOf) && schema.allOf.length > 1,
  );
  const referrer = partWith(content, "$ref");
  // For a nullable schema, the types already show the union.
  const union =
    content === merged ? merged.unions[0] : content.unions.find((each) => !merged.unions.includes(each));
  return {
    pointer: merged.pointer,
    pointers: [...new Set([...merged.sources, ...content.parts].map(({ pointer }) => pointer))],
    types: shownTypes(merged),
    typeDeclared: writtenTypes(outer?.schema ?? {}) !== undefined,
    union: union?.keyword ?? (isIntersection ? "allOf" : null),
    ref: refNameOf(content) ?? null,
    definition: (referrer && follow(referrer)?.pointer) ?? null,
    dangling: content.dangling.length > 0,
    constraints: constraintsOf(content, digits),
    description: typeof description === "string" ? description : null,
  };
}

function partWith(merged: MergedSchema, keyword: string): Part | undefined {
  return merged.parts.find(({ schema }) => schema[keyword] !== undefined);
}

function first(merged: MergedSchema, keyword: string): Json | undefined {
  return partWith(merged, keyword)?.schema[keyword];
}

function refNameOf(merged: MergedSchema): string | undefined {
  const ref = first(merged, "$ref");
  return typeof ref === "string" ? ref : merged.dangling.map((text) => splitPointer(text).at(-1) ?? text)[0];
}

/** The types to show. Null means any. */
export function shownTypes(merged: MergedSchema): JsonType[] | null {
  if (acceptsNothing(merged)) return [];
  const types = merged.sources.map(({ schema }) => typesOf(schema)).reduce(commonTypes, undefined);
  return types ?? writtenTypes(merged.parts[0]?.schema ?? {}) ?? null;
}

/** An array of these types, as TypeScript writes it. */
export function arrayText(types: string[] | null): string {
  const text = types === null ? "any" : types.join(" | ") || "never";
  return types && types.length > 1 ? `(${text})[]` : `${text}[]`;
}

function constraintsOf(merged: MergedSchema, digits: Digits | undefined): string[] {
  const written = (part: Part | undefined, keyword: string): string[] => {
    const value = part?.schema[keyword];
    return part && value !== undefined ? [textAt(value, joinPointer(part.pointer, keyword), digits)] : [];
  };
  const format = first(merged, "format");
  const sizes = (Object.keys(SIZES) as Sized[]).map((type) => {
    const [min, max] = [sizeLimit(merged, type, "min"), sizeLimit(merged, type, "max")];
    const range = rangeText(min, max, digits);
    return range && `${range} ${(max ?? min)?.value === 1 ? SIZES[type].one : SIZES[type].many}`;
  });
  return [
    first(merged, "deprecated") === true && "deprecated",
    valueTexts(merged, digits).join(" | "),
    rangeText(numberLimit(merged, "min", false), numberLimit(merged, "max", false), digits),
    ...merged.parts.flatMap((part) => written(part, "multipleOf")).map((text) => `multiple of ${text}`),
    ...sizes,
    first(merged, "uniqueItems") === true && "no repeats",
    acceptsNothing(otherKeysOf(merged)) && "no other keys",
    typeof format === "string" && format,
    ...written(partWith(merged, "default"), "default").map((text) => `default ${text}`),
    ...stringPatterns(merged).map((pattern) => `/${pattern}/`),
  ].filter((text): text is string => Boolean(text));
}

/** The values that `enum` and `const` allow, as they were written. */
function valueTexts({ parts, values = [] }: MergedSchema, digits: Digits | undefined): string[] {
  const allowed = new Set(values);
  const part = parts.find(({ schema }) => schema.const !== undefined || Array.isArray(schema.enum));
  if (!part) return [];
  const { schema, pointer } = part;
  const listed: [Json, string][] =
    schema.const !== undefined
      ? [[schema.const, `${pointer}/const`]]
      : (schema.enum as Json[]).map((value, index) => [value, `${pointer}/enum/${index}`]);
  return listed.filter(([value]) => allowed.has(value)).map(([value, at]) => textAt(value, at, digits));
}

function textAt(value: Json, pointer: string, digits: Digits | undefined): string {
  return typeof value === "object" && value !== null
    ? stringifyExact(value, digitsBelow(digits, pointer))
    : scalarText(value, pointer, digits);
}

function rangeText(min: Limit | undefined, max: Limit | undefined, digits: Digits | undefined): string {
  if (min?.value === Number.MIN_SAFE_INTEGER && max?.value === Number.MAX_SAFE_INTEGER)
    return "safe integers";
  const [low, high] = [min, max].map(
    (limit) => limit && scalarText(limit.value, joinPointer(limit.pointer, limit.keyword), digits),
  );
  if (min && max && !min.exclusive && !max.exclusive)
    return low === high ? `exactly ${low}` : `${low} to ${high}`;
  const ends = [min && `${min.exclusive ? ">" : "≥"} ${low}`, max && `${max.exclusive ? "<" : "≤"} ${high}`];
  return ends.filter(Boolean).join(", ");
}

const MAX_DETAIL_LENGTH = 60;

/** Names the branches of a union. Each gets its best name that fits no other branch, or else a number. */
export function branchLabels(branches: MergedSchema[], digits: Digits | undefined): string[] {
  const candidates = branches.map((branch) => namesFor(branch, digits));
  const uses = groupBy(candidates.flat(), (name) => name);
  const labels = candidates.map(
    (names) => names.find((name) => uses.get(name)?.length === 1) ?? names[0] ?? "branch",
  );
  const same = groupBy(labels, (label) => label);
  return labels.map((label, index) =>
    label !== "branch" && same.get(label)?.length === 1 ? label : `${label} #${index + 1}`,
  );
}

/** The names that fit a branch, best first. */
function namesFor(branch: MergedSchema, digits: Digits | undefined): string[] {
  const tags = [...discriminatorsOf(branch).keys()].map(
    (name) => `${name}: ${valueTexts(propertyOf(branch, name), digits)[0]}`,
  );
  const required = [...requiredNames(branch)];
  const itemTypes = shownTypes(itemOf(branch, 0));
  const types = shownTypes(branch)?.map((type) =>
    type === "array" && itemTypes ? arrayText(itemTypes) : type,
  );
  const type = branch.unions.length === 0 && types?.join(" or ");
  const names = [
    ...tags,
    tags.join(", "),
    branch.values?.length === 1 && valueTexts(branch, digits)[0],
    refNameOf(branch),
    required.length > 0 && `with ${required.join(", ")}`,
    type,
    ...[...propertyNames(branch)].map((name) => `with ${name}`),
    ...constraintsOf(branch, digits).map((text) => `${type || "any"}, ${shorten(text, MAX_DETAIL_LENGTH)}`),
  ];
  return [...new Set(names.filter((name): name is string => Boolean(name)))];
}
