import { valueAt } from "../../json/pointer.ts";
import { POINT, POINT_REF, STRINGS } from "../../rules/common-examples.ts";
import { NUMBER, outputs, tool } from "../../rules/examples.ts";
import { compiledNodes } from "../ajv/compiles.ts";
import { misreadsTuple } from "../keywords.ts";
import type { ClientRule } from "../rule.ts";
import type { Stage } from "../stage.ts";
import { SDK_CLIENT, UNCOMPILABLE } from "./evidence.ts";
import { listRejected } from "./list.ts";
import { resultRules } from "./results.ts";
import { SDK_1 } from "./validators.ts";

const uncompilable: ClientRule = {
  id: "mcp-sdk-1/output-uncompilable",
  ...UNCOMPILABLE,
  harm: "server-lost",
  title: "An output schema fails the whole list",
  summary:
    "Output schemas are compiled while listing, so one that Ajv cannot compile loses every tool: a dangling `$ref`, a pattern that Unicode mode rejects, `nullable` with no `type`.",
  examples: outputs(POINT_REF, POINT),
  output(schema, view) {
    const compileError = view.blocks.length === 0 && SDK_1.compileError(schema);
    if (!compileError) return;
    const { cause, reason, pointer } = compileError;
    view.because(cause).block((at) => `it cannot compile ${at}, which has ${reason}`, pointer);
  },
};

const tupleMisread: ClientRule = {
  id: "mcp-sdk-1/output-tuple",
  cause: "dialect",
  harm: "result-refused",
  title: "`prefixItems` is ignored, so the `items` beside it is applied to every element",
  advice: "Leave out `items` and limit the length with `maxItems`, or use an object in place of the tuple.",
  errors: [/does not match the tool's output schema.*boolean schema is false/],
  evidence: [SDK_CLIENT],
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
      view.predict(clause, pointer);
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
  evidence: [SDK_CLIENT],
  examples: {
    flags: tool({ execution: { taskSupport: "required" } }),
    passes: tool({ execution: { taskSupport: "optional" } }),
  },
  tool(_, view): undefined {
    if (valueAt(view.tool.extras ?? {}, "/execution/taskSupport") === "required")
      view.predict(() => "rejects the call, because the tool must be run as a task");
  },
  call(call) {
    if (call.predicted[0]) call.rejectAs(call.predicted[0]);
  },
};

export const sdk1: Stage = {
  label: "MCP SDK 1.x client",
  kind: "sdk",
  version: "1.32.3",
  about: "The client of `@modelcontextprotocol/sdk`, as it runs on Node.",
  rules: [listRejected(1), uncompilable, tupleMisread, taskRequired, ...resultRules(1)],
  certainty: "observed",
  resultCertainty: "observed",
  javascript: true,
};
