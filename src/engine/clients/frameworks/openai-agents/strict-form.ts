import { isObject, type Json, type JsonObject, mapValues, omit } from "../../../json/value.ts";
import { pointerOfRef } from "../../keywords.ts";
import { reachable } from "../../steps/branches.ts";
import { changeItems, changeMembers } from "../../steps/sharing.ts";
import { membersOf, namesMadeNullable, targetOf } from "./obstacles.ts";

function orNull(node: Json): JsonObject {
  const description = isObject(node) &&
    typeof node.description === "string" && { description: node.description };
  return { ...description, anyOf: [node, { type: "null" }] };
}

/** Closes every object, and makes optional properties required and nullable. Moved subschemas are added to `moved`. */
export function strictForm(root: JsonObject, moved: Map<string, string>): JsonObject {
  const rewritten = new Map<Json, JsonObject>();
  const referrers: JsonObject[] = [];

  const rewrite = (given: Json): Json => {
    if (!isObject(given)) return given;
    const known = rewritten.get(given);
    if (known) return known;
    const node = given.default === null ? omit(given, "default") : { ...given };
    rewritten.set(given, node);
    if (node.$ref !== undefined) referrers.push(node);
    const members = membersOf(given);
    if (members) {
      const nullable = new Set(namesMadeNullable(root, given));
      node.type ??= "object";
      node.properties = mapValues(members, (one, name) =>
        nullable.has(name) ? orNull(rewrite(one)) : rewrite(one),
      );
      node.required = Object.keys(members);
      node.additionalProperties = false;
    }
    for (const keyword of ["$defs", "definitions", "anyOf", "items"]) {
      const children = given[keyword];
      if (Array.isArray(children)) node[keyword] = children.map(rewrite);
      else if (isObject(children))
        node[keyword] = keyword === "items" ? rewrite(children) : mapValues(children, rewrite);
    }
    return node;
  };

  const strict = rewrite(root) as JsonObject;
  // A `$ref` to a property that became nullable would become nullable too, so its target moves to `$defs`.
  const hoisted = new Map<Json, string>();
  let count = 0;
  for (const referrer of referrers) {
    const target = rewrite(targetOf(root, referrer) ?? true);
    if (targetOf(strict, referrer) === target) continue;
    const definitions = isObject(strict.$defs) ? strict.$defs : {};
    let name = isObject(target) ? hoisted.get(target) : undefined;
    while (name === undefined || (name in definitions && definitions[name] !== target))
      name = `__openai_strict_ref_${count++}`;
    hoisted.set(target, name);
    strict.$defs = { ...definitions, [name]: target };
    moved.set(`/$defs/${name}`, pointerOfRef(referrer.$ref) ?? "");
    referrer.$ref = `#/$defs/${name}`;
  }
  return strict;
}

/** Removes from a call the nulls that mean "left out". */
export function withoutAddedNulls(root: JsonObject, args: JsonObject): JsonObject {
  const strip = (schema: Json | undefined, value: Json): Json => {
    const node = reachable(schema, (each) => [targetOf(root, each) ?? null]).at(-1);
    if (!node) return value;
    const { items } = node;
    if (Array.isArray(value))
      return changeItems(value, (item, index) => strip(Array.isArray(items) ? items[index] : items, item));
    const members = membersOf(node);
    if (!members || !isObject(value)) return value;
    const unset = Object.values(value).includes(null)
      ? namesMadeNullable(root, node).filter((name) => value[name] === null)
      : [];
    return changeMembers(unset.length > 0 ? omit(value, ...unset) : value, (member, name) =>
      Object.hasOwn(members, name) ? strip(members[name], member) : member,
    );
  };
  return strip(root, args) as JsonObject;
}
