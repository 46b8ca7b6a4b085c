import type { Converter, SdkVersion, ZodInput } from "../../engine/hosts/converters/types.ts";
import { observedConverter } from "../../engine/hosts/observed/converter.ts";
import { observeServer } from "../../engine/hosts/observed/observe.ts";
import type { ToolInside, Validators } from "../../engine/hosts/observed/types.ts";
import { validatorsOf } from "../../engine/hosts/observed/validators.ts";
import { isAnyZod, layersOf, typeOf } from "../../engine/hosts/observed/zod-internals.ts";
import { SERVER_INFO } from "../../engine/hosts/servers/sdk.ts";
import { toJson } from "../../engine/json/value.ts";
import { uniqueBy } from "../../engine/lists.ts";
import { code as codeSpan } from "../../engine/text.ts";
import { CodeError } from "../code-error.ts";
import type { Contents, Gap } from "../protocol.ts";
import { linesOfCode } from "../recognize.ts";
import { pinToText, sitesOf } from "./lines.ts";
import { sdkExports } from "./modules.ts";
import { leftOut, type MadeServer, Registry, unnamedTool } from "./registry.ts";
import type { ServerRun } from "./run.ts";
import { describeMissing, type Missing } from "./stand-in.ts";
import { standInWithin } from "./taint.ts";

const NO_TOOLS =
  "The code registers no tool. Paste the file that calls `registerTool`, or run the whole server with `wiretype --inside -- COMMAND`.";
const UNREACHED =
  "This tool is not checked: the code did not come to register it. It may wait for a setting, a client or a call.";

/** What the servers of a run list, with the validators of the fullest. Throws where that leaves no tool. */
export async function observePasted(
  { registry, failure, used }: ServerRun,
  code: string,
): Promise<{ contents: Contents; converter: Converter }> {
  const { server } = registry.servers.toSorted((a, b) => sizeOf(b) - sizeOf(a))[0] ?? {};
  const observation = server ? await observeServer(server, sitesOf) : { listed: [], tools: [] };
  const inside = pinToText(toJson(observation.tools) as unknown as ToolInside[], code);

  const gaps = [...registry.gaps];
  // Tasks and a handler's own list have passed no guard.
  const listed = observation.listed.filter((tool) => {
    const cause = standInWithin([tool.name, tool.inputSchema ?? tool, tool.outputSchema]);
    const line = inside.find(({ name }) => name === tool.name)?.registration[0]?.line ?? null;
    if (cause) gaps.push(leftOut(String(tool.name ?? tool), cause, line));
    return !cause;
  });
  if (!failure) gaps.push(...unreached(registry, code));
  if (!server || listed.length === 0)
    throw failure ?? new CodeError(gaps[0]?.message ?? NO_TOOLS, gaps[0]?.line ?? null);

  if (failure) {
    const reason = `The code stopped here, so later tools are not checked: ${failure.reason}`;
    gaps.push({ message: reason, line: failure.line });
  }
  const others = registry.servers.flatMap((other) => Object.keys(other.server._registeredTools));
  for (const tool of others.filter((name) => !Object.hasOwn(server._registeredTools, name))) {
    const message = `${codeSpan(tool)} belongs to another server. Only the server with the most tools is checked.`;
    gaps.push({ message, line: null, tool });
  }

  const validators = withoutStandIns(validatorsOf(server), used);
  return {
    contents: { listed, inside, gaps: uniqueBy(gaps, ({ line, message }) => `${line} ${message}`) },
    converter: observedConverter(inside, validators),
  };
}

/** The registrations that stand in the code, and did not run. */
function unreached({ reached, hasRegistered }: Registry, code: string): Gap[] {
  // Some browsers give no lines.
  if (hasRegistered && reached.size === 0) return [];
  const lines = linesOfCode(code);
  return lines.flatMap((text, index) => {
    // A call that is broken over lines may be reported at either.
    const hasRun = reached.has(index + 1) || (/^\s*\./.test(text) && reached.has(index));
    return /\.(?:registerTool(?:Task)?|tool)\s*\(/.test(text) && !hasRun
      ? [{ message: UNREACHED, line: index + 1, tool: unnamedTool(index + 1) }]
      : [];
  });
}

function sizeOf({ server }: MadeServer): number {
  return (
    Object.keys(server._registeredTools).length + (server.server._requestHandlers.has("tools/list") ? 1 : 0)
  );
}

/** A stand-in passes for true, so a refinement that asks one has no verdict. */
function withoutStandIns({ validateCall, validateResult }: Validators, used: Missing[]): Validators {
  let queue: Promise<unknown> = Promise.resolve();
  const guarded =
    <Params, Verdict>(validate: (params: Params) => Promise<Verdict>) =>
    (params: Params): Promise<Verdict> => {
      // One at a time, so that each use is laid to the right call.
      const verdict = queue.then(async () => {
        used.length = 0;
        const answer = await validate(params);
        if (!used[0]) return answer;
        throw new Error(
          `Its schema runs ${describeMissing(used[0])}. Paste its definition, or use \`--inside\`.`,
        );
      });
      queue = verdict.catch(() => {});
      return verdict;
    };
  return { validateCall: guarded(validateCall), validateResult: guarded(validateResult) };
}

/** A real server with a tool for each schema. A string or a list beside an object is a part of it, and no tool. */
export function serverOfSchemas(inputs: Map<string, ZodInput>, sdk: SdkVersion): ServerRun {
  const registry = new Registry();
  const server = new (sdkExports(registry)[sdk].McpServer)(SERVER_INFO) as {
    registerTool(name: string, config: object, handler: null): void;
  };
  const objects = [...inputs].filter(([, input]) => takesObjects(input));
  for (const [name, inputSchema] of objects.length > 0 ? objects : inputs) {
    const description = isAnyZod(inputSchema) ? inputSchema.description : undefined;
    server.registerTool(name, { description, inputSchema }, null);
  }
  return { registry, used: [] };
}

function takesObjects(input: unknown): boolean {
  const core = isAnyZod(input) && layersOf(input, "input").at(-1);
  return !core || ["object", "union", "intersection", "record"].includes(typeOf(core));
}
