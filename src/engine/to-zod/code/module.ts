import * as z from "zod";
import { isObject, type JsonObject, toJson } from "../../json/value.ts";
import { reachableNodes, targetOf } from "../../schema/normal-form.ts";
import type { Schema } from "../../schema/walk.ts";
import { toZod } from "../index.ts";
import type { ToZodOptions } from "../options.ts";
import { DefinitionNames } from "../publish/definitions.ts";
import { canExpress } from "../publish/dialects.ts";
import { readRoot } from "../root.ts";
import { InseparableError, isRecursive, printExpression } from "./expression.ts";
import { literal } from "./source-text.ts";
import type { Printer } from "./typed.ts";

/** The helpers that a module declares. It imports the others from `wiretype/zod`. */
const CONSTANTS: Record<string, string> = {
  integer: `// z.int() rejects integers from 2^53 on, and publishes those bounds.
const integer = z.number().refine(Number.isInteger, "Expected an integer").meta({ type: "integer" });`,
  omitted: `// In .meta(), this leaves out a keyword that zod would publish and the source does not have.
const omitted = undefined;`,
  keepAnyOf: `// Without this, zod publishes a union of bare types as a list of types, which some clients reject.
const keepAnyOf = { $comment: undefined };`,
};

/** A TypeScript module that exports `inputSchema`, which accepts and publishes what `toZod(schema, options)` does. */
export function zodSource(schema: JsonObject, options: ToZodOptions): string {
  // Written from what is published, so that it has the same hints and names.
  const published = readRoot(toJson(z.toJSONSchema(toZod(schema, options), { io: "input" })), {});
  try {
    if (canTakeApart(published)) return writeModule(published, options.resilient === true);
  } catch (error) {
    if (!(error instanceof InseparableError)) throw error;
  }
  const call = `toZod(${literal(schema)}, ${literal(toJson(options))})`;
  return `import { toZod } from "wiretype/zod";

// zod's own methods cannot both enforce and publish this schema, so it is converted as the server starts.
export const inputSchema = ${call};\n`;
}

/** Whether subschemas can be converted one by one. Not with newer keywords, `id` or a `$ref` outside `$defs`. */
function canTakeApart(root: Schema): boolean {
  return (
    isObject(root) &&
    root.$ref === undefined &&
    canExpress(root, "draft-07") &&
    [...reachableNodes(root)].every(
      (node) => node.id === undefined && (targetOf(node)?.pointer.startsWith("/$defs/") ?? true),
    )
  );
}

function writeModule(root: Schema, isResilient: boolean): string {
  const names = new DefinitionNames({ stemOf: identifierFor });
  const used = new Set<string>();
  const use = (helper: string): string => {
    used.add(helper);
    return helper;
  };
  const print = (schema: Schema): string => printExpression(schema, printer);
  const printer: Printer = { print, use, refer: (definition) => names.nameOf(definition) };

  const expression = printExpression(root, printer, true);
  const exported = isResilient ? `${use("resilient")}(${expression})` : expression;
  const declarations: string[] = [];
  for (const [identifier, definition] of names.takeUnwritten()) {
    // TypeScript cannot infer the type of a constant that refers to itself.
    const type = isRecursive(definition) ? ": z.ZodType" : "";
    const value = `${use("definition")}(${literal(definition.name)}, () => ${print(definition.schema)})`;
    declarations.unshift(`const ${identifier}${type} = ${value};`);
  }

  const helpers = [...used].sort();
  const imported = helpers.filter((helper) => !CONSTANTS[helper]);
  const imports = imported.length > 0 ? `import { ${imported.join(", ")} } from "wiretype/zod";\n` : "";
  return `${[
    `${imports}import { z } from "zod";`,
    ...helpers.flatMap((helper) => CONSTANTS[helper] ?? []),
    ...declarations,
    `export const inputSchema = ${exported};`,
  ].join("\n\n")}\n`;
}

/** A constant's name for a definition. The capital and the suffix avoid reserved words and other names. */
function identifierFor(name: string): string {
  const words = name.split(/[^A-Za-z\d]+/).map((word) => word.charAt(0).toUpperCase() + word.slice(1));
  return `${words.join("").replace(/^(?=\d)/, "_")}Schema`;
}
