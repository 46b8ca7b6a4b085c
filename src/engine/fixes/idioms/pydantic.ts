import type { Finding } from "../../findings/types.ts";
import { getOwn, isObject, type Json, type JsonObject, jsonEqual, omit } from "../../json/value.ts";

const CONSTANTS: Record<string, string> = { null: "None", true: "True", false: "False" };
const TYPES: Record<string, string> = { string: "str", integer: "int", number: "float", boolean: "bool" };
const FIELD_ARGUMENTS = { minimum: "ge", maximum: "le", minItems: "min_length", maxItems: "max_length" };

function literal(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (!isObject(value)) return CONSTANTS[JSON.stringify(value)] ?? JSON.stringify(value);
  const members = Object.entries(value).map(([key, member]) => `${literal(key)}: ${literal(member)}`);
  return `{${members.join(", ")}}`;
}

/** The plain type for which pydantic publishes exactly this schema, if there is one. */
function typeOf(node: Json | undefined): string | undefined {
  if (!isObject(node)) return undefined;
  const { type, items, enum: values, ...rest } = node;
  const field = Object.entries(FIELD_ARGUMENTS).flatMap(([keyword, name]) =>
    typeof rest[keyword] === "number" ? `${name}=${rest[keyword]}` : [],
  );
  if (typeof type !== "string" || field.length < Object.keys(rest).length) return undefined;
  if (Array.isArray(values))
    return values.length > 1 && field.length === 0 ? `Literal${literal(values)}` : undefined;
  const item = typeOf(items);
  const base = type === "array" ? item && `list[${item}]` : getOwn(TYPES, type);
  return base && field.length > 0 ? `Annotated[${base}, Field(${field.join(", ")})]` : base;
}

export type Printed = Pick<NonNullable<Finding["idiom"]>, "present" | "keeps"> & { code: string };

function changedType(before: JsonObject, after: JsonObject, isDescribed: boolean): Printed | undefined {
  const present = "its present type";
  const described = (code: string): string =>
    isDescribed ? `Annotated[${code}, Field(description=DESCRIPTION)]` : code;
  if (jsonEqual(before, after)) return { code: described("T"), present };
  const type = typeOf(after);
  if (jsonEqual(before, { anyOf: [after, { type: "null" }] }))
    return {
      code: described(`${type ?? "T"} | SkipJsonSchema[None]`),
      ...(!type && { present: `${present} without \`None\`` }),
    };
  if (type) return { code: described(type) };
  // FastMCP drops a parameter's `Field(description=…)` on either side of `WithJsonSchema`.
  const json = isDescribed
    ? literal({ ...after, description: 0 }).replace(/0}$/, "DESCRIPTION}")
    : literal(after);
  // pydantic cannot resolve a `$ref` that it did not write.
  return json.includes('"$ref"') ? undefined : { code: `Annotated[T, WithJsonSchema(${json})]`, present };
}

/** The annotation and default that change a parameter's schema from `before` to `after`, and keep its description. */
export function printAnnotation(
  before: JsonObject,
  after: JsonObject,
  isOptional: boolean,
): Printed | undefined {
  const bare = omit(before, "title", "default", "description");
  const type = changedType(bare, omit(after, "title", "default"), Boolean(before.description));
  const value = type && printDefault(before.default, after.default, type);
  if (!type || !value) return undefined;
  const keeps = before.description ? ["description"] : [];
  if (isOptional && value === "DEFAULT") keeps.push("default");
  return { ...type, code: isOptional ? `${type.code} = ${value}` : type.code, ...(keeps[0] && { keeps }) };
}

function printDefault(
  before: Json | undefined,
  after: Json | undefined,
  { present }: Printed,
): string | undefined {
  // A default that comes from a factory is not published.
  if (!jsonEqual(before, after)) return before === null ? "Field(default_factory=lambda: None)" : undefined;
  // The default of a `T` may be an `Enum` member, a `Decimal` or a model, which its JSON does not show.
  return after === undefined || (present && after !== null && typeof after !== "boolean")
    ? "DEFAULT"
    : literal(after);
}
