import { type ParseError, parse, parseExpression } from "@babel/parser";
import type { Node } from "@babel/types";
import { TOO_DEEP } from "../limits.ts";
import { CatalogError } from "../types.ts";
import { type SourceDocument, type SourceFile, sourceFile } from "./document.ts";
import { CATALOG_WORDS } from "./json-documents.ts";
import { isBareLiteral, scriptText } from "./script-text.ts";
import { memberOf, rangeOf, type ScriptContext, scriptValue, unwrap } from "./script-value.ts";

const ASK_THE_SERVER = "check the running server with `wiretype check -- COMMAND`";

/** The literals at the top level of a file, read without running it. */
export function scriptDocuments(original: string): SourceDocument[] {
  const file = sourceFile(original, scriptText(original));
  const { text, positionAt } = file;
  const statements = parseStatements(file);
  const values = statements.flatMap(valuesOf);
  const constants = new Map(values.filter(([name]) => name !== ""));
  const context: ScriptContext = {
    positionAt,
    constants,
    used: new Set(),
    locked: [],
    unknown: [],
    bytes: 0,
  };
  const sourceOf = (node: Node): string => text.slice(...rangeOf(node));
  const needsRunning = (node: Node, what: string): CatalogError => {
    const shown = sourceOf(node)
      .replace(/\s+/g, " ")
      .replaceAll("`", "'")
      .replace(/(?<=^.{40}).+/, "…");
    const message = `\`${shown}\` ${what}, and Wiretype does not run a catalog. Write the value out, or ${ASK_THE_SERVER}.`;
    return new CatalogError(message, positionAt(rangeOf(node)[0]));
  };

  const documents: SourceDocument[] = [];
  // A constant is used only after its declaration. So, from the end, each unused one is a value of its own.
  for (const [name, node] of values.toReversed()) {
    if (context.used.has(node)) continue;
    const usedBefore = context.used.size;
    const read = scriptValue(node, context);
    const [unknown] = context.unknown.splice(0);
    const parts = [node, ...(context.used.size > usedBefore ? [...context.used].slice(usedBefore) : [])];
    const hasTools = /tools$/i.test(name) || parts.some((part) => CATALOG_WORDS.test(sourceOf(part)));
    if (unknown && hasTools) throw needsRunning(unknown, "has a value only when the code runs");
    if (unknown || !read?.members) continue;
    const source = parts.map(sourceOf).join();
    const script = {
      locked: context.locked,
      hasBareKeys: /[{,]\s*type:/.test(source),
      hasSingleQuotes: /type'?: '/.test(source),
    };
    documents.push({ ...file, syntax: "json", script, root: memberOf("", node, node, read), problems: [] });
  }

  // Such as `tools.push(…)` or `tools[0].name = …`.
  const change = statements.find((statement) => {
    const target = constants.get(/^(?:delete )?([\w$]+)[.[]/.exec(sourceOf(statement))?.[1] ?? "");
    return target && /^(?:Array|Object)Expression/.test(unwrap(target).type);
  });
  if (change) throw needsRunning(change, "may change the catalog");
  if (
    documents.some(({ root: { value } }) => CATALOG_WORDS.test(JSON.stringify(value)) || Array.isArray(value))
  )
    return documents.reverse();
  throw new CatalogError(
    `This code has no literal with tools at its top level. If it is a server, ${ASK_THE_SERVER}.`,
    { line: 1, column: 1 },
  );
}

/** A text that is only a literal counts as one statement. */
function parseStatements({ text, positionAt }: SourceFile): Node[] {
  const options = {
    plugins: ["typescript" as const],
    createParenthesizedExpressions: true,
    attachComment: false,
  };
  try {
    if (isBareLiteral(text)) return [parseExpression(text.replace(/[;,]\s*$/, ""), options)];
    return parse(text, { ...options, sourceType: "unambiguous" }).program.body;
  } catch (error) {
    if (error instanceof RangeError) throw new CatalogError(TOO_DEEP);
    if (!(error instanceof SyntaxError)) throw error;
    const reason = error.message.replace(/\.? \(\d+:\d+\)$/, "");
    const { index } = (error as unknown as ParseError).loc;
    throw new CatalogError(`This is not valid TypeScript or JavaScript: ${reason}.`, positionAt(index));
  }
}

/** The values that a statement declares or exports, each with its name if it has one. */
function valuesOf(node: Node): [name: string, value: Node][] {
  switch (node.type) {
    case "ExportNamedDeclaration":
      return node.declaration ? valuesOf(node.declaration) : [];
    case "VariableDeclaration":
      return node.declarations.flatMap(({ id, init }) =>
        init && id.type === "Identifier" ? [[id.name, init]] : [],
      );
    case "FunctionDeclaration":
      return [[node.id?.name ?? "", node]];
    case "ExportDefaultDeclaration":
      return valuesOf(node.declaration);
    case "ExpressionStatement":
      return node.expression.type === "AssignmentExpression" ? valuesOf(node.expression.right) : [];
    default: {
      const value = unwrap(node);
      // `{ a, b }` only lists what a module exports.
      const isExportList =
        value.type === "ObjectExpression" &&
        value.properties.every((each) => "shorthand" in each && each.shorthand);
      return value.type.endsWith("Expression") && !isExportList ? [["", node]] : [];
    }
  }
}
