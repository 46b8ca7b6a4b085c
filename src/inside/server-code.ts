import { readFileSync } from "node:fs";
import { parse } from "@babel/parser";
import type { CallExpression, Node, ObjectMethod, ObjectProperty, VariableDeclarator } from "@babel/types";
import { getOrCreate } from "../engine/cache/memoize.ts";
import { attempt } from "../engine/errors.ts";
import type { CallSite } from "../engine/hosts/observed/types.ts";
import { groupBy } from "../engine/lists.ts";

interface ParsedFile {
  text: string;
  calls: CallExpression[];
  variables: VariableDeclarator[];
  properties: Map<string | undefined, Property[]>;
}

type Property = ObjectProperty | ObjectMethod;

/** Finds calls and properties in the files of a server. It parses each file once. */
export class ServerCode {
  readonly #files = new Map<string, ParsedFile>();

  fileAt({ file }: CallSite): ParsedFile {
    return getOrCreate(this.#files, file, () => parseFile(file));
  }

  /** The innermost property of this name that contains the site. */
  propertyAround(site: CallSite, key: string): CallSite | undefined {
    return keySite(this.#named(site, key).findLast((each) => contains(each, site)));
  }

  /** The property of this name in an object argument of the call at the site, or in that object's `member`. */
  propertyInArguments(site: CallSite, key: string, member?: string): CallSite | undefined {
    const properties = this.#callAt(site)?.arguments.flatMap(propertiesOf) ?? [];
    const inner = properties.find((property) => member !== undefined && nameOf(property) === member);
    const shape = inner && "value" in inner ? propertiesOf(inner.value) : properties;
    return keySite(shape.find((property) => nameOf(property) === key));
  }

  /** The first property of this name, in the site's file, whose value is that variable. */
  propertyWithValue(site: CallSite, key: string, variable: string | undefined): CallSite | undefined {
    const holds = (property: Property): boolean =>
      "value" in property && property.value.type === "Identifier" && property.value.name === variable;
    return keySite(this.#named(site, key).find(holds));
  }

  /** The `name` property with this text, if the site's file has exactly one. */
  nameProperty(site: CallSite, text: string): CallSite | undefined {
    const named = this.#named(site, "name").filter((each) => hasText(each, text));
    return named.length === 1 ? keySite(named[0]) : undefined;
  }

  /** The name of the innermost variable whose declaration contains the site. */
  variableAround(site: CallSite): string | undefined {
    const id = this.fileAt(site).variables.findLast((variable) => contains(variable, site))?.id;
    return id?.type === "Identifier" ? id.name : undefined;
  }

  /** Whether the call at the site has this text as an argument, or as a member of one. */
  hasArgument(site: CallSite, text: string): boolean {
    return this.#callAt(site)?.arguments.some((node) => hasText(node, text)) ?? false;
  }

  /** The method call whose name is at the site, which is where a stack trace points. */
  methodCallAt(site: CallSite): CallExpression | undefined {
    return this.fileAt(site).calls.find(
      ({ callee }) => "property" in callee && contains(callee.property, site),
    );
  }

  #named(site: CallSite, key: string): Property[] {
    return this.fileAt(site).properties.get(key) ?? [];
  }

  #callAt(site: CallSite): CallExpression | undefined {
    return this.fileAt(site).calls.findLast((call) => contains(call, site));
  }
}

/** Each list has outer nodes first. A file that cannot be read or parsed counts as empty. */
function parseFile(file: string): ParsedFile {
  const text = attempt(() => readFileSync(file, "utf8")) ?? "";
  const nodes = attempt(() => [syntaxOf(file, text)]) ?? [];
  for (const node of nodes)
    for (const child of Object.values(node).flat()) if (isNode(child)) nodes.push(child);
  return {
    text,
    calls: nodes.filter((node) => node.type === "CallExpression"),
    variables: nodes.filter((node) => node.type === "VariableDeclarator"),
    properties: groupBy(nodes.flatMap(propertiesOf), nameOf),
  };
}

function keySite(property: Property | undefined): CallSite | undefined {
  const loc = property?.key.loc;
  return loc ? { file: loc.filename, line: loc.start.line, column: loc.start.column + 1 } : undefined;
}

function hasText(node: Node, text: string): boolean {
  if (node.type === "ObjectProperty") return hasText(node.value, text);
  return node.type === "StringLiteral"
    ? node.value === text
    : propertiesOf(node).some((each) => hasText(each, text));
}

function propertiesOf(node: Node): Property[] {
  if (node.type !== "ObjectExpression") return [];
  return node.properties.filter((each) => each.type !== "SpreadElement");
}

function nameOf({ key, computed }: Property): string | undefined {
  if (key.type === "StringLiteral") return key.value;
  return key.type === "Identifier" && !computed ? key.name : undefined;
}

function syntaxOf(file: string, text: string): Node {
  return parse(text, {
    sourceFilename: file,
    sourceType: "unambiguous",
    errorRecovery: true,
    attachComment: false,
    plugins: ["decorators-legacy", "typescript", ...(file.endsWith("x") ? (["jsx"] as const) : [])],
  }).program;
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
