/** The rules about a catalog as a whole. */

import { generatorOf } from "../catalog/generator.ts";
import type { CatalogProblem, Tool } from "../catalog/types.ts";
import type { ClientId } from "../clients/ids.ts";
import { joinPointer } from "../json/pointer.ts";
import { isObject, jsonEqual } from "../json/value.ts";
import { groupBy } from "../lists.ts";
import { reported, SDK_CLIENT } from "../rules/evidence.ts";
import { arg, type Example, input, logOf, NUMBER, object, STRING, toolsNamed } from "../rules/examples.ts";
import { definedRule, defineRule, ruleKind, severityOf } from "../rules/rule.ts";
import { propertiesOf, requiredOf } from "../schema/walk.ts";
import { code, count } from "../text.ts";
import { createFinding } from "./create.ts";
import type { Finding, LocatedFinding } from "./types.ts";
import { isUnchecked } from "./unchecked.ts";
// The rules for problems in a catalog's text are defined in the code that parses it.
import "../catalog/assemble.ts";

interface CheckedList {
  tools: Tool[];
  /** A name for each of a log's successful results whose tool is not among `tools`. */
  unlisted?: string[];
  clients: readonly ClientId[];
  /** The converter's id. */
  converter: string;
}

const catalogRules = ruleKind<(list: CheckedList) => Parameters<typeof createFinding>[1][]>();

export function catalogFindings(list: CheckedList): Finding[] {
  return catalogRules.all.flatMap((rule) => rule.detect(list).map((details) => createFinding(rule, details)));
}

const ACCEPT_NULL =
  "To support these clients, treat null as left out, but do not publish it, which harms other clients. This note then stays.";

catalogRules.define({
  id: "catalog/null-for-optional",
  cause: "null-for-optional",
  harm: "none",
  title: "Optional arguments reject null",
  advice: `${ACCEPT_NULL} In zod, write \`z.preprocess((value) => value ?? undefined, schema.optional()).optional()\`.`,
  examples: {
    flags: arg(STRING, { properties: { value: STRING, page: NUMBER } }),
    passes: arg(STRING, { properties: { value: STRING, page: { type: ["number", "null"] } } }),
  },
  evidence: [reported("ZenRows/zenrows-mcp/pull/23", "CrewAI")],
  // One note for the whole catalog, since nearly every healthy one has such arguments.
  detect({ tools, clients }) {
    const optionals = tools.flatMap((tool) => optionalsRejectingNull(tool).map((name) => ({ tool, name })));
    const [first] = optionals;
    if (!first || !clients.includes("spec")) return [];
    const more = optionals.length - 1;
    const others = more > 0 ? ` The same holds for ${count(more, "more argument")} of this catalog.` : "";
    const message = `Some clients and models send null for an optional argument that they leave unset, and ${code(first.name)} rejects it.${others}`;
    const finding = { tool: first.tool.name, pointer: joinPointer("/properties", first.name), message };
    const generator = first.tool.likelyGenerator ?? generatorOf(first.tool) ?? "zod";
    const python =
      generator === "pydantic" ? " In Python, add `| SkipJsonSchema[None]` to the annotation." : "";
    return [generator === "zod" ? finding : { ...finding, advice: ACCEPT_NULL + python }];
  },
});

function optionalsRejectingNull({ inputSchema }: Tool): string[] {
  const required = new Set(requiredOf(inputSchema));
  // A schema that requires nothing may just not say which arguments are optional.
  if (required.size === 0) return [];
  return Object.entries(propertiesOf(inputSchema))
    .filter(([name]) => !required.has(name))
    .filter(
      ([, each]) => isObject(each) && typeof each.type === "string" && each.type !== "null" && !each.nullable,
    )
    .map(([name]) => name);
}

const pastedServer = (definition: string): Example => ({
  serverCode: [
    definition,
    'const server = new McpServer({ name: "s", version: "1" });',
    'server.registerTool("list", {}, () => {});',
    'server.registerTool("get", { inputSchema: { id: Id } }, () => {});',
  ].join("\n"),
});

// The sandbox reports it as a problem of the catalog that it makes from pasted code.
defineRule({
  id: "analysis/left-out",
  cause: "unchecked",
  harm: "not-checked",
  title: "A tool of a pasted server was left out",
  advice: "Paste what the tool needs too, or run the whole server with `wiretype --inside -- COMMAND`.",
  examples: {
    flags: pastedServer('import { Id } from "./ids.js";'),
    passes: pastedServer("const Id = z.string();"),
  },
});

catalogRules.define({
  id: "recorded/unlisted-tool",
  cause: "unchecked",
  harm: "not-checked",
  title: "The log has results of a tool that its list lacks",
  advice: "Delete the log and record again, starting before the client lists the tools.",
  examples: {
    flags: { text: logOf({}, { content: [] }).replace("my_tool", "renamed") },
    // A model may invent a name, and the server then answers with an error.
    passes: { text: logOf({}, { content: [], isError: true }).replace("my_tool", "renamed") },
  },
  detect: ({ unlisted = [] }) =>
    [...groupBy(unlisted, (tool) => tool)].map(([tool, { length }]) => ({
      tool,
      message: `The log's tool list has no ${code(tool)}, so its ${count(length, "result")} could not be checked.`,
    })),
});

/** Turns a problem found while parsing the catalog into a finding. */
export function problemFinding(problem: CatalogProblem): LocatedFinding {
  const { rule, message, tool = "", position } = problem;
  const known = definedRule(rule);
  // Parsing reports only errors and warnings, so a rule that is a note or "not checked" sets the severity itself.
  const severity = severityOf(known) === "info" || isUnchecked(known) ? severityOf(known) : problem.severity;
  if (!position) return createFinding(known, { tool, severity, message });
  const located = `${message.replace(/\.$/, "")} (line ${position.line}, column ${position.column}).`;
  return { ...createFinding(known, { tool, severity, message: located }), position };
}

catalogRules.define({
  id: "catalog/duplicate-name",
  cause: "duplicate-name",
  harm: "tool-lost",
  title: "Tools share a name",
  advice: "Give each tool its own name: a call can reach only one of them.",
  examples: { flags: toolsNamed("search", "search"), passes: toolsNamed("search", "find") },
  detect: ({ tools }) =>
    [...groupBy(tools, ({ name }) => name)].flatMap(([tool, { length }]) => {
      const message = `${length} tools are named ${code(tool)}, so a call can reach only one of them.`;
      return length > 1 ? { tool, severity: "error", message } : [];
    }),
});

const withOutputIds = (...ids: string[]): Example => ({
  tools: ids.map(($id, index) => ({
    name: `tool${index}`,
    inputSchema: object(),
    outputSchema: { $id, ...object({ [`field${index}`]: STRING }) },
  })),
});

catalogRules.define({
  id: "catalog/shared-output-id",
  cause: "result-mismatch",
  harm: "result-refused",
  severity: "warning",
  title: "Different output schemas share an `$id`",
  advice: "Give each output schema its own `$id`, or none.",
  evidence: [{ ...SDK_CLIENT, grade: "source-read" }],
  examples: { flags: withOutputIds("result", "result"), passes: withOutputIds("first", "second") },
  detect({ tools }) {
    const identified = tools.filter(({ outputSchema }) => typeof outputSchema?.$id === "string");
    return [...groupBy(identified, ({ outputSchema }) => outputSchema?.$id).values()].flatMap((group) => {
      const { name: first, outputSchema = {} } = group[0] as Tool;
      const message = `The SDK's client caches schemas by \`$id\`, so it checks this tool's results against the schema of ${code(first)}.`;
      return group
        .filter((tool) => !jsonEqual(tool.outputSchema ?? {}, outputSchema))
        .map(({ name }) => ({ tool: name, schema: "output", message }));
    });
  },
});

/** The schema that an SDK which supports only zod 3 publishes for any zod 4 shape. */
const EMPTIED = {
  type: "object",
  properties: {},
  additionalProperties: false,
  $schema: "http://json-schema.org/draft-07/schema#",
};

catalogRules.define({
  id: "catalog/no-parameters",
  cause: "root-emptied",
  harm: "call-broken",
  severity: "warning",
  title: "No tool has any parameters",
  advice:
    "If the tools should take arguments, update the MCP SDK to a release that reads zod 4, or write their schemas in zod 3.",
  examples: { flags: input(EMPTIED), passes: input({ ...EMPTIED, properties: { value: STRING } }) },
  detect({ tools, converter }) {
    // With `--inside`, the server's zod schemas show whether a tool really has no parameters.
    if (converter === "inside" || tools.length === 0) return [];
    const message =
      "Every tool is listed with no parameters, as happens when zod 4 schemas are given to an SDK that knows only zod 3. Each call then throws.";
    return tools.every(({ inputSchema }) => jsonEqual(inputSchema, EMPTIED)) ? [{ tool: "", message }] : [];
  },
});
