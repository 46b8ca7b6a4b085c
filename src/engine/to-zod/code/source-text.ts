import { isObject, type Json } from "../../json/value.ts";

/** A key of an object literal. Only the computed form makes `__proto__` an ordinary key. */
export function propertyKey(name: string): string {
  if (name === "__proto__") return '["__proto__"]';
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : JSON.stringify(name);
}

/** A value as JavaScript source. With `indent`, each member of an object gets its own line. */
export function literal(value: Json, indent?: string): string {
  if (Array.isArray(value)) return `[${value.map((item) => literal(item, indent)).join(", ")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const inner = indent === undefined ? undefined : `${indent}  `;
  const members = Object.entries(value).map(([key, item]) => `${propertyKey(key)}: ${literal(item, inner)}`);
  if (members.length === 0) return "{}";
  if (inner === undefined) return `{ ${members.join(", ")} }`;
  return `{\n${members.map((member) => `${inner}${member},\n`).join("")}${indent}}`;
}

/** A module that exports what `registerTool` takes as `inputSchema`. */
export function moduleText(expression: string): string {
  return `import { z } from "zod";\n\nexport const inputSchema = ${expression};\n`;
}
