import { isObject, type Json, mapValues } from "../../json/value.ts";

const MAX_INLINE_LENGTH = 70;

/** Items between brackets: on one line if they are short, else one to a line. */
function list(open: string, items: string[], close: string): string {
  const inline = items.join(", ");
  if (inline.length <= MAX_INLINE_LENGTH && !inline.includes("\n")) {
    return open === "{" && inline !== "" ? `{ ${inline} }` : `${open}${inline}${close}`;
  }
  // User text holds no raw line break: it is always inside a literal.
  return `${open}\n${items.map((item) => `  ${item.replaceAll("\n", "\n  ")},\n`).join("")}${close}`;
}

/** A key of an object literal. Only the computed form makes `__proto__` an ordinary key. */
function propertyKey(name: string): string {
  if (name === "__proto__") return '["__proto__"]';
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : JSON.stringify(name);
}

export function arrayLiteral(sources: string[]): string {
  return list("[", sources, "]");
}

export function objectLiteral(sources: Record<string, string>): string {
  const members = Object.entries(sources).map(([key, source]) => `${propertyKey(key)}: ${source}`);
  return list("{", members, "}");
}

/** A value as JavaScript source. */
export function literal(value: Json): string {
  if (Array.isArray(value)) return arrayLiteral(value.map(literal));
  return isObject(value) ? objectLiteral(mapValues(value, literal)) : JSON.stringify(value);
}

/** A module that exports what `registerTool` takes as `inputSchema`. */
export function moduleText(expression: string): string {
  return `import { z } from "zod";\n\nexport const inputSchema = ${expression};\n`;
}
