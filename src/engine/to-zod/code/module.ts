import type { JsonObject } from "../../json/value.ts";
import { type Definition, reachableNodes, targetOf } from "../../schema/normal-form.ts";
import type { Schema } from "../../schema/walk.ts";
import type { ToZodOptions } from "../options.ts";
import { DefinitionNames } from "../publish/definitions.ts";
import { readRoot } from "../root.ts";
import { type Module, printExpression } from "./expression.ts";

/** Beyond this many definitions inside one another, the rest are referred to lazily, to spare the call stack. */
const MAX_NESTED_DEFINITIONS = 30;

const INTEGER = `// z.int() refuses integers from 2^53 on, and publishes those bounds.
const integer = z.number().refine(Number.isInteger, "Expected an integer").meta({ type: "integer" });`;

/** A TypeScript module that exports `inputSchema`: zod source that accepts what `toZod(schema, options)` accepts. */
export function zodSource(schema: JsonObject, options: ToZodOptions): string {
  return new ModuleWriter().write(readRoot(schema, options), options.resilient === true);
}

class ModuleWriter implements Module {
  readonly #names = new DefinitionNames({ stemOf: identifierFor });
  readonly #imports = new Set<string>();
  readonly #declarations: string[] = [];
  readonly #started = new Set<Definition>();
  readonly #declared = new Set<Definition>();
  readonly #recursive = new Map<Definition, boolean>();
  #usesInteger = false;

  write(root: Schema, isResilient: boolean): string {
    const expression = printExpression(root, this, true, true);
    for (const [, definition] of this.#names.unwritten) this.#declare(definition);
    if (isResilient) this.#imports.add("resilient");
    const body = [
      ...(this.#usesInteger ? [INTEGER] : []),
      ...this.#declarations,
      `export const inputSchema = ${isResilient ? `resilient(${expression})` : expression};`,
    ];
    const imports = ['import { z } from "zod";'];
    if (this.#imports.size > 0) {
      imports.unshift(`import { ${[...this.#imports].sort().join(", ")} } from "wiretype/zod";`);
    }
    return `${[imports.join("\n"), ...body].join("\n\n")}\n`;
  }

  print(schema: Schema, hinted = false): string {
    return printExpression(schema, this, hinted);
  }

  integer(): string {
    this.#usesInteger = true;
    return "integer";
  }

  use(name: string): string {
    this.#imports.add(name);
    return name;
  }

  refer(definition: Definition): string {
    const name = this.#names.nameOf(definition);
    if (this.#started.size - this.#declared.size < MAX_NESTED_DEFINITIONS) this.#declare(definition);
    return this.#declared.has(definition) ? name : `z.lazy(() => ${name})`;
  }

  isRecursive(definition: Definition): boolean {
    const recursive =
      this.#recursive.get(definition) ??
      [...reachableNodes(definition.schema)].some((node) => targetOf(node) === definition);
    this.#recursive.set(definition, recursive);
    return recursive;
  }

  #declare(definition: Definition): void {
    if (this.#started.has(definition)) return;
    this.#started.add(definition);
    const source = this.print(definition.schema);
    // TypeScript cannot infer the type of a constant that refers to itself.
    const type = this.isRecursive(definition) ? ": z.ZodType" : "";
    this.#declarations.push(`const ${this.#names.nameOf(definition)}${type} = ${source};`);
    this.#declared.add(definition);
  }
}

/** The capital and the suffix keep it clear of reserved words, globals and the module's own names. */
function identifierFor(name: string): string {
  const words = name.split(/[^A-Za-z\d]+/).map((word) => word.charAt(0).toUpperCase() + word.slice(1));
  return `${words.join("").replace(/^(?=\d)/, "_")}Schema`;
}
