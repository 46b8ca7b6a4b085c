import type { Node } from "@babel/types";
import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import { MAX_CATALOG_BYTES, MAX_DEPTH, TOO_DEEP, TOO_LARGE } from "../limits.ts";
import { CatalogError, type Position } from "../types.ts";
import type { Member, Range } from "./document.ts";

/** State for reading one file. */
export interface ScriptContext {
  positionAt(offset: number): Position;
  /** The values and functions that are declared at the top level, by name. */
  constants: Map<string, Node>;
  /** The constants that another value uses. */
  used: Set<Node>;
  /** Text that an edit must not touch: code, and values that are used twice. */
  locked: Range[];
  /** The expressions whose values are known only when the code runs. */
  unknown: Node[];
  /** A lower bound on the JSON size of the values read so far. Constants can multiply it. */
  bytes: number;
}

/** A value with the locations of its members. It is undefined for what JSON leaves out, such as a function. */
interface ScriptValue {
  value: Json | undefined;
  members?: Member[];
}

export const rangeOf = ({ start, end }: Node): Range => [start ?? 0, end ?? 0];

/** An expression without its parentheses and type assertions. */
export function unwrap(node: Node): Node {
  return /^(?:TS|Parenthesized)/.test(node.type) && "expression" in node
    ? unwrap(node.expression as Node)
    : node;
}

/** `first` is a property's key, or else the value itself. */
export function memberOf(key: string, first: Node, node: Node, { members }: ScriptValue): Member {
  const [[start, keyEnd], [valueStart, end]] = [rangeOf(first), rangeOf(node)];
  return {
    key,
    start,
    keyEnd: first === node ? start : keyEnd,
    valueStart,
    end,
    inFlow: true,
    children: () => members,
  };
}

/** Reads a literal, which may use earlier constants. Anything else is added to `context.unknown`. */
export function scriptValue(wrapped: Node, context: ScriptContext, depth = 0): ScriptValue {
  const node = unwrap(wrapped);
  const [start, end] = rangeOf(node);
  context.bytes += /Literal$/.test(node.type) ? end - start : 3;
  if (depth > MAX_DEPTH || context.bytes > MAX_CATALOG_BYTES)
    throw new CatalogError(depth > MAX_DEPTH ? TOO_DEEP : TOO_LARGE, context.positionAt(start));
  const read = (child: Node): ScriptValue => scriptValue(child, context, depth + 1);
  switch (node.type) {
    case "StringLiteral":
    case "NumericLiteral":
    case "BooleanLiteral":
      if (node.value !== Infinity) return { value: node.value };
      break;
    case "NullLiteral":
      return { value: null };
    case "TemplateLiteral":
      if (node.expressions.length === 0) return { value: node.quasis[0]?.value.cooked ?? "" };
      break;
    case "UnaryExpression": {
      const { value } = read(node.argument);
      if (node.operator === "-" && typeof value === "number") return { value: -value };
      break;
    }
    case "BinaryExpression": {
      const [left, right] = [read(node.left).value, read(node.right).value];
      if (node.operator === "+" && typeof left === "string" && typeof right === "string")
        return { value: left + right };
      break;
    }
    case "Identifier": {
      context.locked.push([start, end]);
      if (node.name === "undefined") return { value: undefined };
      const constant = context.constants.get(node.name);
      if (!constant || (rangeOf(constant)[1] > start && constant.type !== "FunctionDeclaration")) break;
      if (context.used.has(constant)) context.locked.push(rangeOf(constant));
      context.used.add(constant);
      return read(constant);
    }
    case "ArrowFunctionExpression":
    case "FunctionExpression":
    case "FunctionDeclaration":
    case "ObjectMethod":
      if (node.type === "ObjectMethod" && node.kind !== "method") break;
      context.locked.push([start, end]);
      return { value: undefined };
    case "ArrayExpression":
    case "ObjectExpression": {
      const isArray = node.type === "ArrayExpression";
      const parts: (Node | null)[] = isArray ? node.elements : node.properties;
      if (!parts.every((part) => part !== null)) break;
      const entries = parts.flatMap((part) => entriesOf(part, isArray, read, context));
      if (isArray) {
        const members = entries.map(([member], index) => ({ ...member, key: String(index) }));
        return { value: entries.map(([, value]) => value ?? null), members };
      }
      const last = new Map(entries.map((entry) => [entry[0].key, entry]));
      const kept = [...last.values()].filter(([, value]) => value !== undefined);
      const value = Object.fromEntries(kept.map(([{ key }, value]) => [key, value])) as JsonObject;
      return { value, members: kept.map(([member]) => member) };
    }
  }
  context.unknown.push(node);
  return { value: null };
}

/** What an array item, a property or a spread adds to its collection. */
function entriesOf(
  part: Node,
  isArray: boolean,
  read: (node: Node) => ScriptValue,
  context: ScriptContext,
): [Member, Json | undefined][] {
  if (part.type === "SpreadElement") {
    const { value, members = [] } = read(part.argument);
    context.locked.push(rangeOf(part));
    // These properties are written elsewhere, so an edit between them would go to the wrong object.
    if (!isArray) for (const { start, end } of members) context.locked.push([start, end]);
    if (isArray ? Array.isArray(value) : isObject(value))
      return members.map((member) => [member, (value as JsonObject)[member.key]]);
  } else if (isArray) {
    const item = read(part);
    return [[memberOf("", part, part, item), item.value]];
  } else if (part.type === "ObjectProperty" || part.type === "ObjectMethod") {
    const key = part.key.type === "Identifier" && !part.computed ? part.key.name : read(part.key).value;
    const node = part.type === "ObjectProperty" ? part.value : part;
    const property = read(node);
    // In a literal, `__proto__` sets the prototype, and is no member.
    if (key !== "__proto__" || part.computed)
      return [[memberOf(String(key), part.key, node, property), property.value]];
  }
  context.unknown.push(part);
  return [];
}
