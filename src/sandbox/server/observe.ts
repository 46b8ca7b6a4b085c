import type { SdkVersion, ZodInput } from "../../engine/hosts/converters/types.ts";
import { observedConverter } from "../../engine/hosts/observed/converter.ts";
import { observeServer } from "../../engine/hosts/observed/observe.ts";
import { layersOf } from "../../engine/hosts/observed/parts.ts";
import type { McpServerInternals } from "../../engine/hosts/observed/sdk-internals.ts";
import type { ToolInside, Validators } from "../../engine/hosts/observed/types.ts";
import { validatorsOf } from "../../engine/hosts/observed/validators.ts";
import { isAnyZod, typeOf } from "../../engine/hosts/observed/zod-internals.ts";
import { toJson } from "../../engine/json/value.ts";
import { uniqueBy } from "../../engine/lists.ts";
import { code as codeSpan } from "../../engine/text.ts";
import { CodeError } from "../code-error.ts";
import type { Gap, LoadedCode } from "../protocol.ts";
import { linesOfCode } from "../recognize.ts";
import { locateInText, sitesOf } from "./lines.ts";
import { Registry, skippedToolGap, unnamedTool } from "./registry.ts";
import { describeStub, findStub, type StubOrigin } from "./stub.ts";

const NO_TOOLS =
  "The code registers no tool. Paste the file that calls `registerTool`, or run the whole server with `wiretype --inside -- COMMAND`.";
const UNREACHED =
  "This tool is not checked: the code did not reach its registration. It may wait for a setting, a client or a call.";

/** Reads tools and validators from the pasted server (of several, the one with most tools). Throws if it has none. */
export async function observePasted(registry: Registry, code: string): Promise<LoadedCode> {
  const { failure, used } = registry;
  const [server] = registry.servers.toSorted((a, b) => sizeOf(b) - sizeOf(a));
  const observation = server ? await observeServer(server, sitesOf) : { listed: [], tools: [] };
  const inside = locateInText(toJson(observation.tools) as unknown as ToolInside[], code);

  const gaps = [...registry.gaps];
  // Tasks, and tools that a `tools/list` handler returns, were not searched for stubs at registration.
  const listed = observation.listed.filter((tool) => {
    const cause = findStub([tool.name, tool.inputSchema ?? tool, tool.outputSchema]);
    const line = inside.find(({ name }) => name === tool.name)?.registration[0]?.line ?? null;
    if (cause) gaps.push(skippedToolGap(String(tool.name ?? tool), cause, line));
    return !cause;
  });
  if (!failure) gaps.push(...unreached(registry, code));
  if (!server || listed.length === 0)
    throw failure ?? new CodeError(gaps[0]?.message ?? NO_TOOLS, gaps[0]?.line ?? null);

  if (failure) {
    const reason = `The code stopped here, so later tools are not checked: ${failure.reason}`;
    gaps.push({ message: reason, line: failure.line });
  }
  const others = registry.servers.flatMap((other) => Object.keys(other._registeredTools));
  for (const tool of others.filter((name) => !Object.hasOwn(server._registeredTools, name))) {
    const message = `${codeSpan(tool)} belongs to another server. Only the server with the most tools is checked.`;
    gaps.push({ message, line: null, tool });
  }

  const validators = rejectingStubs(validatorsOf(server), used);
  return {
    contents: { listed, inside, gaps: uniqueBy(gaps, ({ line, message }) => `${line} ${message}`) },
    converter: observedConverter(inside, validators),
  };
}

/** The registrations in the code that did not run. */
function unreached({ reached, hasRegistered }: Registry, code: string): Gap[] {
  // Some browsers give no line numbers in stack traces, so we cannot know which lines ran.
  if (hasRegistered && reached.size === 0) return [];
  const lines = linesOfCode(code);
  return lines.flatMap((text, index) => {
    // If a line starts with `.registerTool`, the stack trace may give the line before it.
    const hasRun = reached.has(index + 1) || (/^\s*\./.test(text) && reached.has(index));
    return /\.(?:registerTool(?:Task)?|tool)\s*\(/.test(text) && !hasRun
      ? [{ message: UNREACHED, line: index + 1, tool: unnamedTool(index + 1) }]
      : [];
  });
}

function sizeOf({ _registeredTools, server }: McpServerInternals): number {
  return Object.keys(_registeredTools).length + (server._requestHandlers.has("tools/list") ? 1 : 0);
}

/** Makes validators throw if they use a stub. A stub is truthy, so a refinement that uses one would accept anything. */
function rejectingStubs({ validateCall, validateResult }: Validators, used: StubOrigin[]): Validators {
  let queue: Promise<unknown> = Promise.resolve();
  const guarded =
    <Params, Verdict>(validate: (params: Params) => Promise<Verdict>) =>
    (params: Params): Promise<Verdict> => {
      // One at a time, so that each use of a stub is attributed to the right call.
      const verdict = queue.then(async () => {
        used.length = 0;
        const answer = await validate(params);
        if (!used[0]) return answer;
        throw new Error(
          `Its schema runs ${describeStub(used[0])}. Paste its definition, or use \`--inside\`.`,
        );
      });
      queue = verdict.catch(() => {});
      return verdict;
    };
  return { validateCall: guarded(validateCall), validateResult: guarded(validateResult) };
}

/** Creates a real server with one tool per schema. If some schemas are objects, only those become tools. */
export function serverOfSchemas(inputs: Map<string, ZodInput>, sdk: SdkVersion): Registry {
  const registry = new Registry(sdk);
  const objects = [...inputs].filter(([, input]) => takesObjects(input));
  for (const [name, inputSchema] of objects.length > 0 ? objects : inputs) {
    const description = isAnyZod(inputSchema) ? inputSchema.description : undefined;
    registry.defaultServer().registerTool(name, { description, inputSchema }, null);
  }
  return registry;
}

function takesObjects(input: unknown): boolean {
  const core = isAnyZod(input) && layersOf(input, "input").at(-1);
  return !core || ["object", "union", "intersection", "record"].includes(typeOf(core));
}
