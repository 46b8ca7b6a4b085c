import type { Node, SpreadElement } from "@babel/types";
import { isObject, type Json } from "../../json/value.ts";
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

/** Undefined for what JSON leaves out, such as a function. */
type ScriptValue = { value: Json; members?: Member[] } | undefined;

export const rangeOf = ({ start, end }: Node): Range => [start ?? 0, end ?? 0];

/** An expression without its parentheses and type assertions. */
export function unwrap(node: Node): Node {
  return /^(?:TS|Parenthesized)/.test(node.type) && "expression" in node
    ? unwrap(node.expression as Node)
    : node;
}

/** `first` is a property's key, or else the value itself. */
export function memberOf(key: string, first: Node, node: Node, read: ScriptValue): Member {
  const [[start, firstEnd], [valueStart, end]] = [rangeOf(first), rangeOf(node)];
  const { value = null, members = [] } = read ?? {};
  const keyEnd = first === node ? start : firstEnd;
  return { key, value, start, keyEnd, valueStart, end, children: () => members };
}

/** Reads a literal, which may use earlier constants. Anything else is added to `context.unknown`. */
export function scriptValue(wrapped: Node, context: ScriptContext, depth = 0): ScriptValue {
  const node = unwrap(wrapped);
  const [start, end] = rangeOf(node);
  context.bytes += /Literal$/.test(node.type) ? end - start : 3;
  if (depth > MAX_DEPTH || context.bytes > MAX_CATALOG_BYTES)
    throw new CatalogError(depth > MAX_DEPTH ? TOO_DEEP : TOO_LARGE, context.positionAt(start));
  const read = (child: Node): ScriptValue => scriptValue(child, context, depth + 1);
  const spread = (part: SpreadElement, fits: (value: unknown) => boolean): Member[] => {
    const { value, members = [] } = read(part.argument) ?? {};
    context.locked.push(rangeOf(part));
    if (!fits(value)) context.unknown.push(part);
    return members;
  };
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
      const value = read(node.argument)?.value;
      if (node.operator === "-" && typeof value === "number") return { value: -value };
      break;
    }
    case "BinaryExpression": {
      const [left, right] = [read(node.left)?.value, read(node.right)?.value];
      if (node.operator === "+" && typeof left === "string" && typeof right === "string")
        return { value: left + right };
      break;
    }
    case "Identifier": {
      context.locked.push([start, end]);
      if (node.name === "undefined") return undefined;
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
      return undefined;
    case "ArrayExpression": {
      if (!node.elements.every((item) => item !== null)) break;
      const members = node.elements
        .flatMap((item) =>
          item.type === "SpreadElement" ? spread(item, Array.isArray) : memberOf("", item, item, read(item)),
        )
        .map((member, index) => ({ ...member, key: String(index) }));
      return { value: members.map(({ value }) => value), members };
    }
    case "ObjectExpression": {
      const byKey = new Map<string, Member | undefined>();
      for (const part of node.properties) {
        if (part.type === "SpreadElement") {
          for (const member of spread(part, isObject)) {
            byKey.set(member.key, member);
            // It is written elsewhere, so an edit beside it would go to the wrong object.
            context.locked.push([member.start, member.end]);
          }
          continue;
        }
        const key = String(
          part.key.type === "Identifier" && !part.computed ? part.key.name : read(part.key)?.value,
        );
        const written = part.type === "ObjectProperty" ? part.value : part;
        const property = read(written);
        // In a literal, `__proto__` sets the prototype, and is no member.
        if (key === "__proto__" && !part.computed) context.unknown.push(part);
        else byKey.set(key, property && memberOf(key, part.key, written, property));
      }
      const members = [...byKey.values()].filter((member) => member !== undefined);
      return { value: Object.fromEntries(members.map(({ key, value }) => [key, value])), members };
    }
  }
  context.unknown.push(node);
  return { value: null };
}
