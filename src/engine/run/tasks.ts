import type { Tool } from "../catalog/types.ts";
import { canFix } from "../causes/index.ts";
import { analyzeTool } from "../findings/analyze-tool.ts";
import type { Side } from "../findings/review/review-tool.ts";
import { capturedConverter } from "../hosts/converters/none.ts";
import type { Converter } from "../hosts/converters/types.ts";
import { runCall } from "../pipeline/call.ts";
import { listTool } from "../pipeline/listing.ts";
import { prepareTool } from "../pipeline/prepare.ts";
import { asRecorded } from "../pipeline/recorded.ts";
import { runResult } from "../pipeline/result.ts";
import type { PipelineOptions, PreparedTool } from "../pipeline/types.ts";
import { startingSample } from "../samples/starting.ts";
import type { ReviewSide, Runner, TaskPayload, Tasks, ToolTask } from "./runner.ts";
import { checkWhole, clientsOf } from "./whole.ts";

/** The converter, already loaded, and the options that turn a source schema into a published one. */
export interface LoadedSetup extends PipelineOptions {
  converter: Converter;
}

/** Turns a tool and a setup from the form in which a runner passes them into the engine's own types. */
interface Unpacker<C extends TaskPayload> {
  tool(packed: C["tool"]): Tool;
  setup(packed: C["setup"]): LoadedSetup | Promise<LoadedSetup>;
}

function createTasks<C extends TaskPayload>(unpack: Unpacker<C>): Tasks<C> {
  const prepare = async ({ tool, setup }: ToolTask<C>): Promise<PreparedTool> => {
    const { converter, ...options } = await unpack.setup(setup);
    return prepareTool(unpack.tool(tool), converter, options);
  };
  const sideOf = async ({ tool, setup, captured }: ReviewSide<C>): Promise<Side> => ({
    ...(await unpack.setup(setup)),
    ...(captured && { converter: capturedConverter(unpack.tool(captured)) }),
    tool: unpack.tool(tool),
  });
  return {
    async checkTool({ tool: packed, setup, clients, step, skipsAdvice }) {
      const tool = unpack.tool(packed);
      const options = { ...(await unpack.setup(setup)), clients: clientsOf(tool, clients) };
      const report = await analyzeTool(tool, options, step);
      // A step runs alone only after a time-out. A patched tool cannot be sent to a running server.
      if (step || skipsAdvice || options.converter.id === "inside") return report;
      if (!report.findings.some(({ severity, cause }) => severity !== "info" && canFix(cause))) return report;
      const { withAdvice } = await import("../fixes/fix-tool.ts");
      return { ...report, findings: await withAdvice(tool, report.findings, options) };
    },
    async checkRecorded({ clients, exchanges, ...task }) {
      const { recordedFindings } = await import("../findings/recorded.ts");
      const prepared = await prepare(task);
      return recordedFindings(prepared, clientsOf(prepared.tool, clients), exchanges);
    },
    async checkWhole({ catalog, setup, published = [], clients, unlisted }) {
      const tools = catalog.tools.map(unpack.tool);
      const options = { ...(await unpack.setup(setup)), clients };
      return checkWhole({ ...catalog, tools, unlisted }, published, options);
    },
    async reviewTool(params) {
      const { reviewTool } = await import("../findings/review/review-tool.ts");
      const before = params.before && (await sideOf(params.before));
      const after = params.after && (await sideOf(params.after));
      const { tool } = (after ?? before) as Side;
      return reviewTool(before, after, { clients: clientsOf(tool, params.clients) });
    },
    parseError: async ({ message, names, hasGaps }) =>
      (await import("../explain/parse-error.ts")).parseError(message, names, hasGaps),
    async candidatesIn({ parsed, recorded, ...task }) {
      const { candidatesIn } = await import("../explain/tool-candidates.ts");
      return candidatesIn(await prepare(task), parsed, recorded);
    },
    listTool: async (params) => listTool(await prepare(params), params.client),
    async callTool({ client, args, digits = args && {}, result, blocker, failures, ...task }) {
      const prepared = await prepare(task);
      const call = await runCall(prepared, client, args ?? startingSample(prepared.tool), blocker, digits);
      const returned = result && (await runResult(prepared, client, result.value, blocker, result.digits));
      const verdict = asRecorded(prepared, call, failures);
      return returned ? { ...verdict, result: asRecorded(prepared, returned, failures) } : verdict;
    },
  };
}

/** A runner that works in the caller's own thread, so it cannot enforce a time limit. */
export function localRunner<C extends TaskPayload>(unpack: Unpacker<C>): Runner<C> {
  const tasks = createTasks(unpack);
  return { width: 1, run: (task, params) => tasks[task](params as never) as never };
}

export type Inline = { tool: Tool; setup: LoadedSetup };

export const inlineRunner = localRunner<Inline>({ tool: (tool) => tool, setup: (setup) => setup });
