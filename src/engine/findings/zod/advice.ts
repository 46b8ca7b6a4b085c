import { CAUSES } from "../../causes/index.ts";
import { parentOf, partAt, partsIn } from "../../hosts/observed/part-at.ts";
import type { ToolInside, ZodPart } from "../../hosts/observed/types.ts";
import type { Finding } from "../types.ts";
import { nonJsonType } from "./non-json.ts";

/** Returns advice in zod, or undefined if it does not apply. Its first code span is the new code; `…` is old code. */
type Advise = (part: ZodPart, inside: ToolInside, finding: Finding) => string | undefined;

const SCALARS = ["string", "number", "boolean"];

const strictObject = ({ zod }: ZodPart, shape: string): string =>
  zod === 3 ? `z.object(${shape}).strict()` : `z.strictObject(${shape})`;

const addType: Advise = ({ type }) =>
  type === "any" || type === "unknown"
    ? `Write the type that it takes, such as \`z.string()\` or \`z.record(z.string(), z.unknown())\`, in place of \`z.${type}()\`.`
    : undefined;

const record: Advise = (part, inside) =>
  part.type === "object" && part.path.length > 0 && partsIn(inside, part).length === 0
    ? `Write \`z.record(z.string(), z.string())\` in place of \`z.object({})\`, with the type of its values, or declare its keys. If it is meant to be empty, write \`${strictObject(part, "{}")}\`.`
    : undefined;

const jsonType: Advise = (part, { sdk }) => {
  if (part.zod === 3 && sdk === 2)
    return 'Write `import * as z from "zod/v4"`, with zod 4.2 or later: SDK 2.x cannot publish zod 3.';
  const type = nonJsonType(part);
  if (!type) return part.path.length === 0 ? plainRoot(part) : undefined;
  if (part.type === "transform")
    return `Add \`${type.replacement}\` after the \`.transform()\`, with the type that it gives.`;
  return `Write \`${type.replacement}\` in place of \`${type.written}\`, and convert the value in the handler.`;
};

function plainRoot({ type, zod, schema, isRefined, isTransformed }: ZodPart): string {
  if (type === "intersection")
    return "Write `.extend(other.shape)` in place of `.and(other)`, which gives one object.";
  if (type !== "object") {
    const key = schema === "input" ? "input" : "result";
    if (type === "union" && zod === 4)
      return `Write \`z.object({ ${key}: z.union([…]) })\` with its branches, so that the union is under a property. zod 4 publishes \`z.discriminatedUnion()\` as \`oneOf\`, which some providers reject.`;
    return `Write \`z.object({ ${key}: … })\` around the ${type}, so that it is under a property.`;
  }
  const work = isTransformed ? "transform" : isRefined ? "`.refine()`" : undefined;
  return `Register the bare \`z.object(…)\`${work ? `, and move the ${work} into the handler` : ", with nothing chained to it"}.`;
}

/** One piece of advice for every kind of union, so that two clients never get opposite advice. */
const oneType: Advise = (part, inside) => {
  const branches = part.type === "union" ? partsIn(inside, part) : [];
  const types = new Set(branches.map(({ type }) => type));
  if (part.isNullable || types.has("null")) {
    const instead =
      part.schema === "input" ? "the model leaves the value out" : "leave the value out of the result";
    const written = !part.isNullable
      ? "the `z.null()` branch"
      : part.isOptional
        ? "`.nullish()` or `.nullable()`"
        : "`.nullable()`";
    return `Write \`.optional()\` in place of ${written}: ${instead} where it was null.`;
  }
  if (types.size === 0) return undefined;
  if (types.size === 1 && (types.has("literal") || types.has("enum")))
    return "Write `z.enum([…])`, with the values as strings, in place of the union of literals.";
  if (types.size === 1 && types.has("object"))
    return "Write one `z.object({ … })` in place of the union, with a `z.enum()` for its tag and the other keys `.optional()`.";
  if (types.has("array"))
    return "Write `z.array(…)` alone in place of the union: one value is a list of one.";
  if ([...types].every((type) => SCALARS.includes(type) || type === "literal" || type === "enum"))
    return "Write `z.string()` in place of the union, and convert the value in the handler.";
  return "Write one `.optional()` property for each branch in place of the union.";
};

const withoutTuple: Advise = (part, inside) => {
  if (part.type !== "tuple") return undefined;
  const items = partsIn(inside, part);
  const [type = "", other] = new Set(items.map((item) => item.type));
  return other === undefined && SCALARS.includes(type)
    ? `Write \`z.array(z.${type}()).length(${items.length})\` in place of \`z.tuple()\`, or a \`z.object()\` that names each element.`
    : "Write `z.object({ … })`, with a name for each element, in place of `z.tuple()`.";
};

const typedItems: Advise = (part, inside) => {
  const array = part.type === "array" ? part : parentOf(inside, part);
  if (array?.type !== "array") return undefined;
  return "Write `z.array(z.string())`, with the type of its elements, in place of an array of `z.any()` or `z.unknown()`.";
};

const withoutRef: Advise = (part, inside) => {
  for (let parent = parentOf(inside, part); parent; parent = parentOf(inside, parent)) {
    if (parent.bodyPointer === part.bodyPointer)
      return "Write `z.record(z.string(), z.unknown())` where the schema contains itself, and parse that level in the handler.";
  }
  return part.zod === 3
    ? "Write the shared schema as a function, `() => …`, and call it at each use: zod 3 publishes a second use of one schema as a `$ref`."
    : "Write `.meta({})` without its `id`: zod publishes a schema that has one as a `$ref`.";
};

const closeObject: Advise = (part) => {
  if (part.type === "record")
    return `Write \`z.array(${strictObject(part, "{ key: z.string(), value: z.string() }")})\` in place of \`z.record()\`: strict mode has no maps.`;
  const isOpen = part.type === "object" && part.zod === 4 && part.stripsKeys;
  return isOpen && part.schema === "input"
    ? "Write `z.strictObject(…)` in place of `z.object()` or a raw shape: zod 4 publishes only that as closed."
    : undefined;
};

const extend: Advise = (part) => (part.type === "intersection" ? plainRoot(part) : undefined);

const objectRoot: Advise = (part) =>
  part.path.length === 0 && part.type !== "object" ? plainRoot(part) : undefined;

/** For each keyword that a provider may reject, the zod that says the same without it. */
const WITHOUT_KEYWORD: Record<string, string> = {
  oneOf: "Write `z.union([…])` with the same branches: zod 4 publishes `z.discriminatedUnion()` as `oneOf`.",
  const: "Write `z.enum([…])` with the one value, in place of `z.literal()`.",
  propertyNames: "Write `z.object({}).catchall(…)` with the type of its values, in place of `z.record()`.",
  exclusiveMinimum: "Write `.min(…)` in place of `.positive()` or `.gt()`.",
  exclusiveMaximum: "Write `.max(…)` in place of `.negative()` or `.lt()`.",
};

const withoutKeyword: Advise = (_part, _inside, { keywords }) =>
  Object.entries(WITHOUT_KEYWORD).find(([keyword]) => keywords?.includes(keyword))?.[1];

/** The kinds of zod advice, by the id that a cause lists in its `zodIdioms`. */
const IDIOMS = {
  "add-type": addType,
  extend,
  "json-type": jsonType,
  "no-keyword": withoutKeyword,
  "no-ref": withoutRef,
  "no-tuple": withoutTuple,
  "object-root": objectRoot,
  "one-type": oneType,
  "plain-root": plainRoot,
  record,
  "strict-object": closeObject,
  "typed-items": typedItems,
  "default-last": () =>
    "End the chain with `.default(…)`, and remove the `.optional()` or `.partial()` after it.",
  "loose-object": ({ zod }) =>
    `Write \`${zod === 3 ? "z.object(…).passthrough()" : "z.looseObject(…)"}\` where the handler may return more keys than are declared.`,
  "number-range": () =>
    "Write `z.number().min(…).max(…)` in place of numeric literals, or a `z.enum()` of strings that the handler converts.",
  "no-xor": ({ type }) =>
    type === "union" ? "Write `z.union(…)` in place of `z.xor()`, or give each branch a tag." : undefined,
  "no-default": () => "Write `.optional()` in place of `.default()`, and let the handler fill the value in.",
  "valid-default": () => "Give `.default(…)` a value that the checks before it allow.",
  describe: ({ path, description }) =>
    path.length > 0
      ? `${description ? "Keep" : "Add"} \`.describe("…")\`, and repeat there the bounds, format or default that the model needs.`
      : undefined,
} satisfies Record<string, Advise>;

/** Replaces a finding's advice with advice in zod, if its cause has an idiom that applies. */
export function withZodAdvice(finding: Finding, inside: ToolInside): Finding {
  const part = finding.hasZodAdvice ? undefined : partAt(inside, finding);
  const advice =
    part &&
    CAUSES[finding.cause].zodIdioms?.map((id) => (IDIOMS[id] as Advise)(part, inside, finding)).find(Boolean);
  return advice ? { ...finding, advice, hasZodAdvice: true } : finding;
}
