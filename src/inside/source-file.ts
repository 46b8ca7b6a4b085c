import { readFileSync } from "node:fs";
import { parse } from "@babel/parser";
import type { CallExpression, Node, ObjectMethod, ObjectProperty } from "@babel/types";
import type { CallSite } from "../engine/hosts/observed/types.ts";

type Property = ObjectProperty | ObjectMethod;

/** The properties and calls of one file of a server, as its author wrote it. */
export class SourceFile {
  readonly #file: string;
  readonly #properties = new Map<string, Property[]>();
  readonly #calls: CallExpression[] = [];

  /** A file that cannot be read or parsed has none. */
  constructor(file: string) {
    this.#file = file;
    const queue: unknown[] = [syntaxOf(file)];
    for (const each of queue) {
      if (!isNode(each)) continue;
      if (each.type === "CallExpression") this.#calls.push(each);
      if (each.type === "ObjectProperty" || each.type === "ObjectMethod") this.#addProperty(each);
      for (const child of Object.values(each).flat()) if (isNode(child)) queue.push(child);
    }
  }

  /** The innermost property of this name that the site stands in. */
  propertyAround(site: CallSite, key: string): CallSite | undefined {
    return this.#keySite(this.#properties.get(key)?.findLast((property) => contains(property, site)));
  }

  /** The outermost property of this name among the arguments of the call at the site. */
  propertyIn(site: CallSite, key: string): CallSite | undefined {
    const call = this.#callAt(site);
    const isArgument = (property: Property): boolean =>
      call?.arguments.some((argument) => contains(argument, this.#startOf(property))) ?? false;
    return this.#keySite(this.#properties.get(key)?.find(isArgument));
  }

  /** The property of this name whose value is a variable, where the file has just one. */
  propertyNaming(key: string): CallSite | undefined {
    const [only, other] = (this.#properties.get(key) ?? []).filter(
      (property) => "value" in property && property.value.type === "Identifier",
    );
    return other ? undefined : this.#keySite(only);
  }

  /** Whether the call at the site has this text as an argument, or as a member of one. */
  passes(site: CallSite, text: string): boolean {
    const isText = (node: Node): boolean => {
      if (node.type === "ObjectExpression")
        return node.properties.some((each) => "value" in each && isText(each.value));
      return node.type === "StringLiteral" && node.value === text;
    };
    return this.#callAt(site)?.arguments.some(isText) ?? false;
  }

  #addProperty(property: Property): void {
    const { key, computed } = property;
    const name =
      key.type === "StringLiteral" ? key.value : key.type === "Identifier" && !computed && key.name;
    if (name === false) return;
    const namesakes = this.#properties.get(name) ?? [];
    namesakes.push(property);
    this.#properties.set(name, namesakes);
  }

  #callAt(site: CallSite): CallExpression | undefined {
    return this.#calls.findLast((call) => contains(call, site));
  }

  #keySite(property: Property | undefined): CallSite | undefined {
    return property && this.#startOf(property.key);
  }

  #startOf({ loc }: Node): CallSite {
    return { file: this.#file, line: loc?.start.line ?? 1, column: (loc?.start.column ?? 0) + 1 };
  }
}

function syntaxOf(file: string): Node | undefined {
  try {
    return parse(readFileSync(file, "utf8"), {
      sourceType: "unambiguous",
      errorRecovery: true,
      attachComment: false,
      plugins: ["decorators-legacy", "typescript", ...(file.endsWith("x") ? (["jsx"] as const) : [])],
    }).program;
  } catch {
    return undefined;
  }
}

function isNode(value: unknown): value is Node {
  return typeof (value as Node | null | undefined)?.type === "string";
}

function contains({ loc }: Node, { line, column }: CallSite): boolean {
  if (!loc) return false;
  const from = (edge: { line: number; column: number }): number =>
    line - edge.line || column - 1 - edge.column;
  return from(loc.start) >= 0 && from(loc.end) < 0;
}
