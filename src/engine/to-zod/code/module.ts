import * as z from "zod";
import { memoize } from "../../cache/memoize.ts";
import { isObject, type JsonObject, toJson } from "../../json/value.ts";
import { type Definition, reachableNodes, targetOf } from "../../schema/normal-form.ts";
import type { Schema } from "../../schema/walk.ts";
import { toZod } from "../index.ts";
import type { ToZodOptions } from "../options.ts";
import { DefinitionNames } from "../publish/definitions.ts";
import { canExpress } from "../publish/dialects.ts";
import { readRoot } from "../root.ts";
import { InseparableError, printExpression } from "./expression.ts";
import { type Helper, jsonSource, type Printer } from "./printer.ts";
import { literal } from "./source-text.ts";

const CONSTANTS: Partial<Record<Helper, string>> = {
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
    if (canTakeApart(published)) return new ModuleWriter().write(published, options.resilient === true);
  } catch (error) {
    if (!(error instanceof InseparableError)) throw error;
  }
  const call = `toZod(${jsonSource(schema)}, ${literal(toJson(options))})`;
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

class ModuleWriter implements Printer {
  readonly #names = new DefinitionNames({ stemOf: identifierFor });
  readonly #helpers = new Set<Helper>();
  readonly isRecursive = memoize((definition: Definition) =>
    [...reachableNodes(definition.schema)].some((node) => targetOf(node) === definition),
  );

  write(root: Schema, isResilient: boolean): string {
    const expression = printExpression(root, this, true);
    const exported = isResilient ? `${this.use("resilient")}(${expression})` : expression;
    const declarations: string[] = [];
    for (const [name, definition] of this.#names.takeUnwritten())
      declarations.unshift(this.#declare(name, definition));

    const helpers = [...this.#helpers].sort();
    const imported = helpers.filter((helper) => !CONSTANTS[helper]);
    const imports = imported.length > 0 ? `import { ${imported.join(", ")} } from "wiretype/zod";\n` : "";
    return `${[
      `${imports}import { z } from "zod";`,
      ...helpers.flatMap((helper) => CONSTANTS[helper] ?? []),
      ...declarations,
      `export const inputSchema = ${exported};`,
    ].join("\n\n")}\n`;
  }

  print(schema: Schema): string {
    return printExpression(schema, this);
  }

  use(helper: Helper): string {
    this.#helpers.add(helper);
    return helper;
  }

  refer(definition: Definition): string {
    return this.#names.nameOf(definition);
  }

  #declare(identifier: string, definition: Definition): string {
    const { name, schema } = definition;
    // TypeScript cannot infer the type of a constant that refers to itself.
    const type = this.isRecursive(definition) ? ": z.ZodType" : "";
    return `const ${identifier}${type} = ${this.use("definition")}(${literal(name)}, () => ${this.print(schema)});`;
  }
}

/** A constant's name for a definition. The capital and the suffix avoid reserved words and other names. */
function identifierFor(name: string): string {
  const words = name.split(/[^A-Za-z\d]+/).map((word) => word.charAt(0).toUpperCase() + word.slice(1));
  return `${words.join("").replace(/^(?=\d)/, "_")}Schema`;
}
