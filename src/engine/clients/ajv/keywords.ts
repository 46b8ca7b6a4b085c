/** The keywords that hold subschemas, each group in Ajv's order. */
import { type Json, type JsonObject, jsonEqual } from "../../json/value.ts";
import { compilePattern } from "../../schema/pattern.ts";
import { propertiesOf } from "../../schema/walk.ts";
import { hasAny, listOf } from "../rule.ts";
import { isAlwaysValid } from "./builds.ts";
import { type Check, inOrder } from "./check.ts";
import { hasDuplicates } from "./limits.ts";

const FOR_ANY_TYPE = ["const", "enum", "not", "anyOf", "oneOf", "allOf", "if"];

const always = (): boolean => true;

/** `current` is asked anew for each keyword, since the one before may have coerced the value. */
export function checkAnyType(check: Check, current: () => Json): boolean {
  const { node, build, here, fail, trying } = check;
  if (!hasAny(node, FOR_ANY_TYPE)) return true;
  const isIdle = (schema: Json | undefined): boolean => isAlwaysValid(schema, build);
  const anyOf = (branches: Json[]): boolean => {
    const fits = (branch: Json): boolean => here(branch, node);
    // The later builds try every branch, to learn what each evaluates.
    return build === "draft-07"
      ? branches.some(isIdle) || branches.some(fits)
      : branches.filter(fits).length > 0;
  };
  const oneOf = (branches: Json[]): boolean => {
    let passing = 0;
    for (const branch of branches) if (passing < 2 && here(branch, node)) passing++;
    return passing === 1;
  };
  const condition = (): boolean => {
    if (node.if === undefined || [node.then, node.else].every(isIdle)) return true;
    const clause = trying(() => here(node.if), always) ? "then" : "else";
    return here(node[clause]) || fail("if", `must match "${clause}" schema`);
  };
  const not = (): boolean => {
    const before = [...check.evaluated];
    const isMet = trying(() => here(node.not), always);
    check.evaluated = new Set(before);
    return !isMet || fail("not", "must NOT be valid");
  };
  return inOrder(
    check,
    () =>
      node.const === undefined ||
      jsonEqual(node.const, current()) ||
      fail("const", "must be equal to constant"),
    () =>
      !node.enum ||
      listOf(node.enum).some((option) => jsonEqual(option, current())) ||
      fail("enum", "must be equal to one of the allowed values"),
    () => node.not === undefined || not(),
    () =>
      !node.anyOf || trying(() => anyOf(listOf(node.anyOf))) || fail("anyOf", "must match a schema in anyOf"),
    () =>
      !node.oneOf ||
      trying(() => oneOf(listOf(node.oneOf))) ||
      fail("oneOf", "must match exactly one schema in oneOf"),
    () => check.all(listOf(node.allOf), (part) => here(part)),
    condition,
  );
}

export function checkArray(check: Check, items: Json[]): boolean {
  const { node, build, fail, all, member } = check;
  const isOld = build === "draft-07";
  const tuple = listOf(build === "2020-12" ? node.prefixItems : node.items);
  const hasTuple = Array.isArray(build === "2020-12" ? node.prefixItems : node.items);
  const restKeyword = hasTuple && build !== "2020-12" ? "additionalItems" : "items";
  const evaluate = (schema: Json | undefined, index: number): boolean => {
    if (schema !== undefined) check.evaluated.add(index);
    return member(schema, index);
  };
  const rest = (keyword: string, indices: number[], isCounted: boolean): boolean =>
    isCounted && node[keyword] === false && indices.length > 0
      ? fail(keyword, `must NOT have more than ${indices[0]} items`)
      : all(indices, (index) => evaluate(node[keyword], index));
  const afterTuple = (): boolean => rest(restKeyword, [...items.keys()].slice(tuple.length), hasTuple);
  const inTuple = (): boolean =>
    all(tuple.slice(0, items.length).keys(), (index) => evaluate(tuple[index], index));
  const contains = (): boolean => {
    const { minContains: least = 1, maxContains: most } = isOld ? ({} as JsonObject) : node;
    if (least === 0 && most === undefined) return true;
    const fits = (_: Json, index: number): boolean => member(node.contains, index);
    const count = (): number => (isOld ? Number(items.some(fits)) : items.filter(fits).length);
    const isWithin = (found: number): boolean => found >= Number(least) && !(found > Number(most));
    if (!isAlwaysValid(node.contains, build)) for (const index of items.keys()) check.evaluated.add(index);
    const range = most === undefined ? least : `${least} and no more than ${most}`;
    return (
      check.trying(() => isWithin(count())) ||
      fail("contains", `must contain at least ${range} valid item(s)`)
    );
  };
  return inOrder(
    check,
    ...(build === "2020-12" ? [inTuple, afterTuple] : [afterTuple, inTuple]),
    () => node.contains === undefined || contains(),
    () => !node.uniqueItems || !hasDuplicates(items) || fail("uniqueItems", "must NOT have duplicate items"),
    () =>
      isOld ||
      rest(
        "unevaluatedItems",
        [...items.keys()].filter((index) => !check.evaluated.has(index)),
        true,
      ),
  );
}

export function checkObject(check: Check, value: JsonObject): boolean {
  const { node, build, fail, all } = check;
  const names = Object.keys(value);
  const isPresent = (name: Json): boolean => Object.hasOwn(value, String(name));
  const properties = propertiesOf(node);
  const patterns = Object.entries(node.patternProperties ?? {}).map(
    ([text, child]) => [compilePattern(text), child] as const,
  );
  const isDeclared = (name: string): boolean =>
    Object.hasOwn(properties, name) || patterns.some(([pattern]) => pattern?.test(name));
  const evaluate = (schema: Json | undefined, name: string): boolean => {
    check.evaluated.add(name);
    return check.member(schema, name);
  };
  const others = (kind: "additional" | "unevaluated", isDealtWith: (name: string) => boolean): boolean => {
    const keyword = `${kind}Properties`;
    const passes = (name: string): boolean =>
      node[keyword] === false
        ? fail(keyword, `must NOT have ${kind} properties`, name)
        : evaluate(node[keyword], name);
    return node[keyword] === undefined || all(names, (name) => isDealtWith(name) || passes(name));
  };
  const dependents = (keyword: string): boolean =>
    all(Object.entries(node[keyword] ?? {}), ([name, needs]: [string, Json]) => {
      if (!isPresent(name)) return true;
      if (!Array.isArray(needs)) return check.here(needs);
      const message = `must have ${needs.length > 1 ? "properties" : "property"} ${needs.join(", ")} when property ${name} is present`;
      return all(needs, (needed) => isPresent(needed) || fail(keyword, message, String(needed)));
    });
  return inOrder(
    check,
    () =>
      all(listOf(node.required), (name) => {
        const key = typeof name === "string" ? name : JSON.stringify(name);
        return isPresent(key) || fail("required", `must have required property '${key}'`, key);
      }),
    () =>
      node.propertyNames === undefined ||
      all(
        names,
        (name) =>
          check.name(node.propertyNames, name) || fail("propertyNames", "property name must be valid"),
      ),
    () => others("additional", isDeclared),
    () => dependents("dependencies"),
    () => all(Object.keys(properties), (name) => !isPresent(name) || evaluate(properties[name], name)),
    () =>
      all(patterns, ([pattern, child]) =>
        all(names, (name) => !pattern?.test(name) || evaluate(child, name)),
      ),
    () =>
      build === "draft-07" ||
      inOrder(
        check,
        () => dependents("dependentRequired"),
        () => dependents("dependentSchemas"),
        () => others("unevaluated", (name) => check.evaluated.has(name)),
      ),
  );
}
