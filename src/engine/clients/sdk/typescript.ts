import { valueAt } from "../../json/pointer.ts";
import { POINT, POINT_REF, STRINGS } from "../../rules/common-examples.ts";
import { SDK_CLIENT } from "../../rules/evidence.ts";
import { NUMBER, outputs, tool } from "../../rules/examples.ts";
import { compiledNodes } from "../ajv/compiles.ts";
import { misreadsTuple } from "../keywords.ts";
import type { ClientRule, RulePart, Stage } from "../stage.ts";
import { listRejected } from "./list.ts";
import { resultRules } from "./results.ts";
import { uncompilableHooks } from "./uncompilable.ts";
import { SDK_1, SDK_2 } from "./validators.ts";

/** The members shared by both SDKs' rules on an output schema that Ajv cannot compile. */
const UNCOMPILABLE = {
  cause: "invalid-keyword",
  advice: "Correct the output schema at that location, or drop it.",
  errors: [/has an invalid outputSchema/],
  libraryErrors: [
    /can't resolve reference (?<value>#[\w$/.~%-]*?) from id/,
    /"(?<keyword>nullable)" cannot be used without "type"/,
    /Invalid regular expression/,
  ],
  examples: outputs(POINT_REF, POINT),
} satisfies RulePart;

const uncompilable: ClientRule = {
  id: "mcp-sdk-1/output-uncompilable",
  ...UNCOMPILABLE,
  harm: "server-lost",
  title: "An output schema fails the whole list",
  summary:
    "Output schemas are compiled while listing, so one that Ajv cannot compile loses every tool: a dangling `$ref`, a pattern that Unicode mode rejects, `nullable` with no `type`.",
  output(schema, view) {
    const compileError = view.blocks.length === 0 && SDK_1.compileError(schema);
    if (!compileError) return;
    const { cause, reason, pointer } = compileError;
    view.block((at) => `it cannot compile ${at}, which has ${reason}`, { cause, pointer });
  },
};

const tupleMisread: ClientRule = {
  id: "mcp-sdk-1/output-tuple",
  cause: "dialect",
  harm: "result-refused",
  title: "`prefixItems` is ignored, so the `items` beside it is applied to every element",
  advice: "Leave out `items` and limit the length with `maxItems`, or use an object in place of the tuple.",
  errors: [/does not match the tool's output schema.*boolean schema is false/],
  examples: outputs(
    { ...STRINGS, prefixItems: [NUMBER], minItems: 1 },
    { type: "array", prefixItems: [NUMBER] },
  ),
  output(schema, view) {
    if (view.blocks.length > 0) return;
    for (const [node, pointer] of compiledNodes(schema, "draft-07")) {
      if (!node || !misreadsTuple(node)) continue;
      const clause = (at: string): string =>
        `rejects a valid result, because it reads ${at} as draft-07, and so checks its first elements against \`items\` too`;
      view.report(clause, { pointer });
    }
  },
};

const taskRequired: ClientRule = {
  id: "mcp-sdk-1/task-required",
  cause: "task-required",
  harm: "call-broken",
  // Only a warning, because the tool's author chose this.
  severity: "warning",
  title: "`callTool` rejects a tool whose `execution.taskSupport` is `required`",
  advice: 'To support clients that start no tasks, make `taskSupport` "optional".',
  errors: [/requires task-based execution/],
  examples: {
    flags: tool({ execution: { taskSupport: "required" } }),
    passes: tool({ execution: { taskSupport: "optional" } }),
  },
  tool(_, view): undefined {
    if (valueAt(view.tool.extras ?? {}, "/execution/taskSupport") === "required")
      view.report("rejects the call, because the tool must be run as a task");
  },
  call: (call) => call.rejectIfPredicted(),
};

export const sdk1: Stage = {
  label: "MCP SDK 1.x client",
  kind: "sdk",
  version: "1.32.3",
  about: "The client of `@modelcontextprotocol/sdk`, as it runs on Node.",
  evidence: [SDK_CLIENT],
  rules: [listRejected(1), uncompilable, tupleMisread, taskRequired, ...resultRules(1)],
  certainty: "observed",
  resultCertainty: "observed",
  javascript: true,
};

const callsRejected: ClientRule = {
  id: "mcp-sdk-2/output-uncompilable",
  ...UNCOMPILABLE,
  harm: "call-broken",
  title: "An output schema fails every call",
  summary:
    "A tool whose output schema Ajv cannot compile is listed, but no call is sent. Beyond what 1.x rejects, that includes draft-04, and a list under `items` with no `$schema`.",
  errors: [...UNCOMPILABLE.errors, /JSON Schema declares an unsupported dialect/],
  ...uncompilableHooks(SDK_2.compileError),
};

export const sdk2: Stage = {
  ...sdk1,
  label: "MCP SDK 2.x client",
  version: "2.6.0",
  about: "`@modelcontextprotocol/client`, as it runs on Node with a server of revision 2025-11-25.",
  rules: [listRejected(2), callsRejected, ...resultRules(2)],
};
