import { isObject, type Json, type JsonType, jsonEqual, jsonTypeOf } from "../json/value.ts";
import { isBlank } from "../schema/walk.ts";
import { type Shape, sourceAt, type Union } from "./shape.ts";

/** The JSON types that share no value. An integer is a number with one more constraint. */
export const KINDS = ["object", "array", "string", "number", "boolean", "null"] as const;
export type Kind = (typeof KINDS)[number];

/** One way through a shape's unions. */
export interface Alternative {
  /** The chosen branches and all that stands around them. Its `unions` are already decided. */
  shape: Shape;
  choices: { union: Union; index: number }[];
}

/** Something that an alternative's values must not match: a `not`, or another branch of its `oneOf`. */
export interface Exclusion {
  keyword: "not" | "oneOf";
  shape: Shape;
}

const MAX_STEPS = 1_000;
const expansions = new WeakMap<Shape, Alternative[] | undefined>();

/** Undefined when the unions multiply into too many. */
export function alternativesOf(start: Shape): Alternative[] | undefined {
  if (start.unions.length === 0) return [{ shape: start, choices: [] }];
  if (!expansions.has(start)) expansions.set(start, expand(start));
  return expansions.get(start);
}

function expand(start: Shape): Alternative[] | undefined {
  const found: Alternative[] = [];
  const waiting: Alternative[] = [{ shape: start, choices: [] }];
  let steps = 0;
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { shape, choices } = next;
    const union = shape.unions.find(({ pointer }) => choices.every((made) => made.union.pointer !== pointer));
    if (!union) {
      found.push(next);
      continue;
    }
    steps += union.branches.length + choices.length;
    if (steps > MAX_STEPS) return undefined;
    const branches = union.branches.map((branch, index) => ({
      shape: shape.reader.shape([branch, ...shape.sources]),
      choices: [...choices, { union, index }],
    }));
    waiting.push(...branches.reverse());
  }
  return found;
}

export function exclusionsOf({ shape, choices }: Alternative): Exclusion[] {
  const { reader } = shape;
  const negated = shape.parts.flatMap((part) => sourceAt(part, part.node.not, "not"));
  const siblings = choices.flatMap(({ union, index }) =>
    union.keyword === "oneOf" ? union.branches.toSpliced(index, 1) : [],
  );
  return [
    ...negated.map((source): Exclusion => ({ keyword: "not", shape: reader.shape([source]) })),
    ...siblings.map((source): Exclusion => ({ keyword: "oneOf", shape: reader.shape([source]) })),
  ];
}

function kindOfType(type: JsonType): Kind {
  return type === "integer" ? "number" : type;
}

export function kindOf(value: Json): Kind {
  return kindOfType(jsonTypeOf(value));
}

/** Whether `type`, `enum` and `const` leave room for this kind. */
export function mayBe({ types, values }: Shape, kind: Kind): boolean {
  return (
    (types?.some((type) => kindOfType(type) === kind) ?? true) &&
    (values?.some((value) => kindOf(value) === kind) ?? true)
  );
}

const CONSTRAINTS: Record<Kind, string[]> = {
  object: [
    ...["properties", "patternProperties", "additionalProperties", "unevaluatedProperties", "propertyNames"],
    ...[
      "required",
      "minProperties",
      "maxProperties",
      "dependencies",
      "dependentRequired",
      "dependentSchemas",
    ],
  ],
  array: [
    ...["items", "prefixItems", "additionalItems", "unevaluatedItems", "contains"],
    ...["minItems", "maxItems", "uniqueItems"],
  ],
  string: ["minLength", "maxLength", "pattern"],
  number: ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"],
  boolean: [],
  null: [],
};

function saysNothing(keyword: string, value: Json | undefined): boolean {
  if (value === undefined) return true;
  if (keyword === "contains") return false;
  if (keyword === "uniqueItems") return value === false;
  if (keyword === "propertyNames" && jsonEqual(value, { type: "string" })) return true;
  if (value === 0) return /^min[A-Z]/.test(keyword);
  return Array.isArray(value) ? value.length === 0 : isBlank(value);
}

/** Whether the keywords of this kind, leaving `enum` and `const` aside, let every value of it pass. */
export function hasNoConstraints(shape: Shape, kind: Kind): boolean {
  if (kind === "number" && shape.types?.includes("number") === false) return false;
  return shape.parts.every((part) =>
    CONSTRAINTS[kind].every((keyword) => saysNothing(keyword, shape.reader.keyword(part, keyword))),
  );
}

/** Whether the shape has keywords that may refuse a value of any kind, and that are not evaluated here. */
export function isConditional({ parts, dangling }: Shape): boolean {
  return (
    dangling.length > 0 ||
    parts.some(({ node }) => node.if !== undefined || "$dynamicRef" in node || "$recursiveRef" in node)
  );
}

/** Whether every value of this kind passes, leaving exclusions aside. */
export function isOpenTo(shape: Shape, kind: Kind): boolean {
  return mayBe(shape, kind) && !shape.values && !isConditional(shape) && hasNoConstraints(shape, kind);
}

/** Whether the shape describes what is inside an object or a list. */
export function hasStructure(shape: Shape): boolean {
  return shape.parts.some(({ node }) =>
    [node.properties, node.patternProperties, node.additionalProperties, node.items, node.prefixItems].some(
      (value) => (isObject(value) || Array.isArray(value)) && Object.keys(value).length > 0,
    ),
  );
}
