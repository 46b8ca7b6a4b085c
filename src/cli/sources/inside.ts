import { observedConverter } from "../../engine/hosts/observed/converter.ts";
import { withSites } from "../../engine/hosts/observed/part-at.ts";
import type { ToolInside } from "../../engine/hosts/observed/types.ts";
import { code, count } from "../../engine/text.ts";
import { serveConverter } from "../../runtime/remote-converter.ts";
import { DEFAULT_TOOL_TIMEOUT_SECONDS, type SourceFlags } from "../options.ts";
import { InputError, note } from "../output.ts";
import { reportedPath } from "./file.ts";
import { type InsideServer, namesIn, startInsideServer, superviseValidators } from "./inside-server.ts";
import { secretsOf } from "./server-secrets.ts";
import { checkSourceFlags, chosenServer, liveSource, type Source } from "./source.ts";

function whyNotVisible({ processes }: InsideServer): string {
  if (processes.length === 0)
    return "its command starts no Node process here, so it is in another language or in a container";
  return processes.some(({ hasServer }) => hasServer)
    ? "it lists its tools by itself, and none of their schemas can be followed back to a zod schema"
    : "no Node process of it runs the MCP SDK from `node_modules`, so the SDK is bundled into it, or it is written without it";
}

/** `fix --write` and the playground start the server again, and need not repeat this. */
let lastCaveat: string | undefined;

function caveatsOf({ list }: InsideServer, tools: ToolInside[]): string[] {
  const seen = new Set(tools.map((tool) => tool.name));
  const unseen = namesIn(JSON.parse(list.text).tools).filter((tool) => !seen.has(tool));
  const message = `Not followed back to a zod schema, so checked from outside: ${unseen.map(code).join(", ")}.`;
  if (unseen.length > 0 && message !== lastCaveat) note(message);
  lastCaveat = message;
  const hasOutput = tools.some(({ parts }) => parts.some(({ schema }) => schema === "output"));
  const assumption = `assuming that handlers validate with their zod${hasOutput ? "; the zod of results did not run" : ""}`;
  const assumed = tools[0]?.isAssumed ? [assumption] : [];
  return unseen.length > 0 ? [...assumed, `${count(unseen.length, "tool")} checked from outside`] : assumed;
}

/** Opens the source for `--inside`. If the server's zod schemas cannot be read, returns only its tool list. */
export async function openInside(
  argument: string | undefined,
  flags: SourceFlags & { toolTimeout?: number },
  /** Given by the playground. It gets each of the server's own files that is loaded. */
  onLoad?: (file: string) => void,
): Promise<Source> {
  const needsCommand = new InputError("`--inside` starts the server itself: give its command after `--`.");
  if (argument !== undefined || (flags.command ?? flags.config) === undefined) throw needsCommand;
  checkSourceFlags(argument, flags);
  const command = await chosenServer(flags);
  if (!("command" in command)) throw needsCommand;

  const start = (): Promise<InsideServer> => startInsideServer(command, flags.timeout * 1000, onLoad);
  const server = await start();
  const source = liveSource(command, server.list);
  if (!server.view) {
    await server.stop();
    const insideUnseen = `The inside of this server cannot be seen: ${whyNotVisible(server)}.`;
    note(`warning: ${insideUnseen} It is checked from outside.`);
    return { ...source, insideUnseen, caveats: ["checked from outside"] };
  }

  const { tools, isBusy } = server.view;
  if (isBusy)
    note("The server still had pending timers or requests. A tool that it registers later is not checked.");
  // Half of the tool's time limit, so that requests queued behind a hanging one do not time out too.
  const timeLimitMs = (flags.toolTimeout ?? DEFAULT_TOOL_TIMEOUT_SECONDS) * 500;
  const validators = superviseValidators(server, { restart: start, timeLimitMs, isInteractive: !!onLoad });

  return {
    ...source,
    caveats: caveatsOf(server, tools),
    defaults: { ...source.defaults, sdk: tools[0]?.sdk, wasObserved: true },
    convert: serveConverter(observedConverter(tools, validators)),
    async trace(findings) {
      const names = new Set(findings.map(({ tool }) => tool));
      const located = withSites(findings, await locate(tools.filter((tool) => names.has(tool.name))));
      if (!findings.some(({ zodEdit }) => zodEdit)) return located;
      return (await import("../../inside/source-edits.ts")).withEdits(located, tools, reportedPath);
    },
    hideInCode: (text) => secretsOf(command).hideInCode(text),
    close: validators.close,
    locatedTools: () => locate(tools),
  };
}

async function locate(tools: ToolInside[]): Promise<ToolInside[]> {
  return tools.length === 0 ? [] : (await import("../../inside/locate.ts")).locateTools(tools, reportedPath);
}
