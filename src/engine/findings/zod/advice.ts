import { CAUSES } from "../../causes/index.ts";
import { parentOf, partAt, partsIn } from "../../hosts/observed/part-at.ts";
import type { ToolInside, ZodPart } from "../../hosts/observed/types.ts";
import type { ZodEdit } from "../advice.ts";
import type { Finding } from "../types.ts";

/** Returns an edit, or a sentence if only the author can make the change. Its first code span is the new code. */
type Advise = (part: ZodPart, inside: ToolInside, finding: Finding) => ZodEdit | string | undefined;

const ONE_OBJECT =
  "Write one `z.object({ … })` in place of the union, with the keys of all its branches, and a `z.enum()` for their tag if they have one. Keep the keys that every branch requires as required, and make the others `.optional()`. That accepts more calls, so parse the value with the old union in the handler.";
/** Not `z.record()`, which zod 4 publishes with `propertyNames`, a keyword that some clients reject. */
const ANY_OBJECT = "z.object({}).catchall(z.unknown())";
const DRAFT_7 =
  "Claude Desktop is reported to reject the draft-07 that SDK 1.x then declares, so check again.";
export const PASS_IO =
  'Pass `{ io: "input" }` to `z.toJSONSchema()`: without it, zod publishes what a schema gives, not what it takes. If a framework makes that call, move the transform or pipe into the handler.';
export const USE_ZOD_3_CONVERTER =
  "Write `zodToJsonSchema(…)`, from `zod-to-json-schema`, in place of `z.toJSONSchema(…)`, or build the schema with zod 4.";
const NARROWS = "The tool then accepts fewer calls, which is a breaking change.";

const SCALARS = ["string", "number", "boolean"];

const strictObject = ({ zod }: ZodPart, shape: string): string =>
  zod === 3 ? `z.object(${shape}).strict()` : `z.strictObject(${shape})`;

const addType: Advise = (part, inside, finding) =>
  part.type === "any" || part.type === "unknown"
    ? `Write the type that it takes, such as \`z.string()\` or \`${ANY_OBJECT}\`, in place of \`z.${part.type}()\`. ${NARROWS}`
    : nonJsonType(part) && jsonType(part, inside, finding);

/** True if the published input schema has the result of this part's pipe or transform, not its argument. */
export function publishesResult(part: ZodPart, { publishesOutput }: ToolInside): boolean {
  return publishesOutput === true && part.schema === "input" && (part.isPiped || part.isTransformed);
}

const record: Advise = (part, inside) => {
  if (!part.stripsKeys || part.path.length === 0 || partsIn(inside, part).length > 0) return undefined;
  const note = `If it is meant to be empty, write \`${strictObject(part, "{}")}\`.`;
  return { from: "z.object({})", to: ANY_OBJECT, isSafe: part.schema === "input", note };
};

const looseObject: Advise = ({ zod, stripsKeys, path }) => {
  const to = zod === 3 ? "z.object(…).passthrough()" : "z.looseObject(…)";
  const note = "A result may then have more keys than are declared.";
  const raw = path.length === 0 ? `A raw shape becomes \`${to.replace("…", "{ … }")}\`. ` : "";
  return stripsKeys
    ? { from: "z.object(…)", to, note: raw + note }
    : `Write \`${to}\`, not a strict object. ${note}`;
};

const jsonType: Advise = (part, { sdk, isAssumed }) => {
  if (part.zod === 3 && sdk === 2 && !isAssumed)
    return 'Write `import * as z from "zod/v4"`, with zod 4.2 or later: SDK 2.x cannot publish zod 3.';
  const type = nonJsonType(part);
  if (!type) return part.path.length === 0 ? plainRoot(part) : undefined;
  if (part.type === "transform")
    return `Add \`${type.replacement}\` after the \`.transform()\` if that gives a string, or else a pipe to the type that it gives.`;
  const chained = [
    part.hasChecks && "checks (such as `.min()`)",
    part.default && "`.default()`",
    part.isTransformed && "transform",
  ].filter(Boolean);
  const move =
    chained.length > 0
      ? ` Move its ${chained.join(" and ")} there too, as code for the old type does not work on the new one.`
      : "";
  if (!type.convert || part.schema === "output" || move)
    return `Write \`${type.replacement}\` in place of \`${type.written}\`, and convert the value in the handler.${move}`;
  const to = `${type.replacement}.transform((text) => ${type.convert}(text))`;
  return { from: type.written, to, note: "The tool takes only such strings, and the handler's type stays." };
};

function plainRoot({ type, schema, isRefined, isTransformed }: ZodPart): string {
  if (type === "intersection")
    return "Write `.extend(other.shape)` in place of `.and(other)`, which gives one object.";
  if (type === "union") return ONE_OBJECT;
  if (type !== "object")
    return `Write \`z.object({ ${schema === "input" ? "input" : "result"}: … })\` around the ${type}, so that it is under a property.`;
  const work = isTransformed ? "transform" : isRefined ? "`.refine()`" : undefined;
  return `Register the bare \`z.object(…)\`${work ? `, and move the ${work} into the handler` : ", with nothing chained to it"}.`;
}

/** One piece of advice for every kind of union, so that two clients never get opposite advice. */
const oneType: Advise = (part, inside) => {
  const branches = part.type === "union" ? partsIn(inside, part) : [];
  const types = new Set(branches.map(({ type }) => type));
  if (part.isNullable || types.has("null")) {
    const from = !part.isNullable ? "z.null()" : part.isOptional ? ".nullish()" : ".nullable()";
    const note = part.schema === "input" ? NARROWS : "Leave the value out of the result where it was null.";
    const canEdit = part.isNullable && part.schema === "input" && part.key !== undefined && !part.default;
    const or = part.isNullable && part.isOptional ? { from: ".nullable()", to: "", note } : undefined;
    const edit = { from, to: ".optional()", note, or };
    return canEdit ? edit : describeEdit(edit);
  }
  if (types.size === 0) return undefined;
  if (types.size === 1 && (types.has("literal") || types.has("enum")))
    return "Write `z.enum([…])`, with the values as strings, in place of the union of literals.";
  if (types.size === 1 && types.has("object")) return ONE_OBJECT;
  if (types.has("array"))
    return `Write \`z.array(…)\` alone in place of the union: one value is a list of one. ${NARROWS}`;
  if ([...types].every((type) => SCALARS.includes(type) || type === "literal" || type === "enum"))
    return `Write \`z.string()\` in place of the union, and convert the value in the handler. ${NARROWS}`;
  return `Write one \`.optional()\` property for each branch in place of the union. ${NARROWS}`;
};

const withoutTuple: Advise = (part, inside) => {
  if (part.type !== "tuple") return undefined;
  const items = partsIn(inside, part);
  // The pointer of a `.rest()` element ends in a keyword, not in an index.
  const isPlain = ({ type, pointer, isOptional }: ZodPart): boolean =>
    SCALARS.includes(type) && type === items[0]?.type && /\d$/.test(pointer) && !isOptional;
  const note =
    "If the elements differ, this loses their own bounds and descriptions: name each in a `z.object()` instead.";
  return items.every(isPlain)
    ? { from: "z.tuple([…])", to: `z.array(…).length(${items.length})`, isSafe: true, note }
    : `Write \`z.object({ … })\`, with a name for each element, in place of \`z.tuple()\`. ${NARROWS}`;
};

const typedItems: Advise = (part, inside) => {
  const array = part.type === "array" ? part : parentOf(inside, part);
  if (array?.type !== "array") return undefined;
  return `Write \`z.array(z.string())\`, with the type of its elements, in place of an array of \`z.any()\` or \`z.unknown()\`. ${NARROWS}`;
};

/** The parts from this one up to an ancestor that is the same schema. Empty if there is none. */
function cycleFrom(start: ZodPart, inside: ToolInside): ZodPart[] {
  const chain = [start];
  for (let parent = parentOf(inside, start); parent; parent = parentOf(inside, parent)) {
    if (parent.bodyPointer === start.bodyPointer) return chain;
    chain.push(parent);
  }
  return [];
}

/** Where the root is published wrongly because of how the server calls its converter, that call has to change. */
const converterCall: Advise = ({ schema }, { misuse, parts: [root] }) => {
  if (schema !== "input") return undefined;
  if (misuse === "given-zod-4")
    return 'Write `z.toJSONSchema(…, { io: "input" })` in place of `zodToJsonSchema(…)`, which converts only zod 3.';
  return misuse === "given-name" && root?.bodyPointer !== ""
    ? "Write `zodToJsonSchema(…)` without the name in its second argument: with a name, it publishes only a `$ref` to the schema."
    : undefined;
};

const withoutRef: Advise = (part, inside) => {
  const recursive = inside.parts.flatMap((each) => cycleFrom(each, inside));
  if (recursive.some(({ schema, bodyPointer }) => schema === part.schema && bodyPointer === part.bodyPointer))
    return `Write \`${ANY_OBJECT}\` where the schema contains itself, and parse that level in the handler: zod publishes a recursive schema as a \`$ref\`.`;
  return part.zod === 3
    ? "Write the shared schema as a function, `() => …`, and call it at each use: zod 3 publishes a second use of one schema as a `$ref`."
    : "Write `.meta({})` without its `id`: zod publishes a schema that has one as a `$ref`.";
};

const closeObject: Advise = (part, inside, finding) => {
  // An empty object is taken for a map, as in the advice for its stripped keys.
  const map = part.type === "record" ? "z.record()" : record(part, inside, finding) && "z.object({})";
  if (map)
    return `Write \`z.array(${strictObject(part, "{ key: z.string(), value: z.string() }")})\` in place of \`${map}\`: strict mode has no maps. ${NARROWS}`;
  const isOpen = part.type === "object" && part.zod === 4 && part.stripsKeys;
  return isOpen && part.schema === "input"
    ? `Write \`z.strictObject(…)\` in place of \`z.object()\` or a raw shape: zod 4 publishes only that as closed. ${NARROWS}`
    : undefined;
};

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
  extend: (part) => (part.type === "intersection" ? plainRoot(part) : undefined),
  "input-side": (part, inside) => (publishesResult(part, inside) ? PASS_IO : undefined),
  "json-type": jsonType,
  "no-keyword": withoutKeyword,
  "converter-call": converterCall,
  "no-pipe": ({ zod, isPiped }) =>
    zod === 3 && isPiped
      ? "Write one schema, such as `z.coerce.number()`, in place of the `.pipe()`: zod 3 publishes both of its sides, as if a value had to fit both."
      : undefined,
  "no-ref": withoutRef,
  "no-tuple": withoutTuple,
  "object-root": (part) => (part.path.length === 0 && part.type !== "object" ? plainRoot(part) : undefined),
  "one-type": oneType,
  "plain-root": plainRoot,
  record,
  "strict-object": closeObject,
  "typed-items": typedItems,
  "default-last": () => ({
    from: ".optional()",
    to: "",
    isSafe: true,
    note: "If you wrote none, `.partial()` added it: remove that, and add `.optional()` to each key that has no default.",
  }),
  "loose-object": looseObject,
  "number-range": () =>
    "Write `z.number().int().min(…).max(…)` in place of consecutive integers, or else a `z.enum()` of strings that the handler converts.",
  "no-xor": ({ type }) =>
    type === "union" ? "Write `z.union(…)` in place of `z.xor()`, or give each branch a tag." : undefined,
  "no-default": () => "Write `.optional()` in place of `.default()`, and let the handler fill the value in.",
  "valid-default": () => "Give `.default(…)` a value that the checks before it allow.",
  describe: ({ path, description }) =>
    path.length > 0
      ? `${description ? "Keep" : "Add"} \`.describe("…")\`, and repeat there the bounds, format or default that the model needs.`
      : undefined,
} satisfies Record<string, Advise>;

function describeEdit({ from, to, note, or }: ZodEdit): string {
  const change = `${to ? `Write \`${to}\` in place of` : "Remove the last"} \`${from}\``;
  return `${change}${or ? `, or remove \`${or.from}\`` : ""}. ${note}`;
}

/** Replaces a finding's advice with advice in zod, if its cause has an idiom that applies. */
export function withZodAdvice(finding: Finding, inside: ToolInside): Finding {
  const part = finding.hasZodAdvice ? undefined : partAt(inside, finding);
  const advice =
    part &&
    CAUSES[finding.cause].zodIdioms?.map((id) => (IDIOMS[id] as Advise)(part, inside, finding)).find(Boolean);
  if (!advice) return finding;
  const change = typeof advice === "string" ? { advice } : { advice: describeEdit(advice), zodEdit: advice };
  const isUnpublished = finding.cause === "unpublishable" || finding.cause === "output-not-object";
  if (isUnpublished && finding.schema === "output" && inside.sdk === 1 && !inside.isAssumed)
    change.advice += ` ${DRAFT_7}`;
  // An edit alone would publish the new transform's result, which has no type.
  if (finding.schema === "input" && inside.publishesOutput && nonJsonType(part) && advice !== PASS_IO)
    return { ...finding, advice: `${change.advice} ${PASS_IO}`, hasZodAdvice: true };
  return { ...finding, ...change, hasZodAdvice: true };
}

interface NonJsonType {
  /** As its author wrote it. */
  written: string;
  /** The nearest type that JSON has. */
  replacement: string;
  /** The function that turns the replacement's string back into this type. */
  convert?: string;
}

const NON_JSON_TYPES: Record<string, NonJsonType> = {
  date: { written: "z.date()", replacement: "z.iso.datetime({ offset: true })", convert: "new Date" },
  bigint: { written: "z.bigint()", replacement: "z.string().regex(/^-?\\d+$/)", convert: "BigInt" },
  set: { written: "z.set()", replacement: "z.array(z.string())" },
  map: { written: "z.map()", replacement: "z.record(z.string(), z.string())" },
  custom: { written: "z.custom()", replacement: "z.string()" },
  transform: { written: ".transform()", replacement: ".pipe(z.string())" },
  undefined: { written: "z.undefined()", replacement: "z.null().optional()" },
  void: { written: "z.void()", replacement: "z.null().optional()" },
  nan: { written: "z.nan()", replacement: "z.null()" },
  symbol: { written: "z.symbol()", replacement: "z.string()" },
  function: { written: "z.function()", replacement: "z.string()" },
};

/** How a zod type that JSON lacks is written, and what to use instead. Undefined for a type that JSON has. */
export function nonJsonType({ type, zod, coerces }: ZodPart): NonJsonType | undefined {
  const known = NON_JSON_TYPES[type];
  if (!known) return undefined;
  return {
    ...known,
    written: coerces ? known.written.replace("z.", "z.coerce.") : known.written,
    // zod 3 has no `z.iso`.
    replacement: zod === 3 ? known.replacement.replace("z.iso.", "z.string().") : known.replacement,
  };
}
