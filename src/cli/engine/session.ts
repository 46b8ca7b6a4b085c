import { basename } from "node:path";
import { Worker } from "node:worker_threads";
import { isOwnCode } from "../../case/case.ts";
import { catalogText } from "../../engine/catalog/write.ts";
import type { ClientId } from "../../engine/clients/ids.ts";
import { messageOf } from "../../engine/errors.ts";
import type { ListedTool } from "../../engine/pipeline/listing.ts";
import type { ParamsOf, ResultOf } from "../../runtime/rpc.ts";
import { Supervisor, type Thread } from "../../runtime/supervisor.ts";
import { type Input, ownModulePath, readInput } from "../input.ts";
import type { EngineFlags } from "../options.ts";
import { InputError, withProgress } from "../output.ts";
import { openSource } from "../sources/source.ts";
import type { ConverterSpec, EngineApi, Setup } from "./api.ts";

export interface Session extends Input {
  /** Rejects when the tool runs out of time or takes the thread down. The next request gets a new thread. */
  ask<Name extends keyof EngineApi>(
    method: Name,
    params: Omit<ParamsOf<EngineApi, Name>, keyof Setup>,
  ): Promise<ResultOf<EngineApi, Name>>;
}

/** The build puts the thread's entry beside every chunk. */
const THREAD_FILE = "./engine-thread.js";

function spawnThread(): Thread {
  const worker = new Worker(new URL(THREAD_FILE, import.meta.url), { stdout: true });
  // What a user's converter logs must not land in a report.
  worker.stdout.on("data", (chunk) => process.stderr.write(chunk));
  return {
    post: (message) => worker.postMessage(message),
    listen: (receive) => worker.on("message", receive),
    onCrash: (report) =>
      worker
        .on("error", (error) => report(messageOf(error)))
        .on("exit", (code) => report(`it exited with code ${code}.`)),
    stop: () => void worker.terminate(),
  };
}

/** Opens the source, and runs a command on it with the engine in a thread that can be stopped. */
export async function withEngine(
  argument: string | undefined,
  flags: EngineFlags,
  run: (session: Session) => Promise<void>,
): Promise<void> {
  const path = ownModulePath(flags);
  const supervisor = new Supervisor<EngineApi>(spawnThread, flags.toolTimeout * 1000);
  // A live server takes longest to start, so it goes first, and the engine loads meanwhile.
  const opening = openSource(argument, flags);
  supervisor.start();
  try {
    const input = await readInput(await opening, flags);
    const { sdk, danglingRefs, oneOf, serverName } = input.state;
    const converter: ConverterSpec = path
      ? { kind: "module", id: basename(path), path }
      : specOf(input, flags);
    const setup: Setup = { converter, options: { sdk, danglingRefs, oneOf, serverName } };
    const tools = await supervisor.request("load", setup).catch((error) => {
      throw new InputError(`The converter \`${converter.id}\` could not be loaded: ${messageOf(error)}`);
    });
    if (tools) {
      input.catalog.tools = tools;
      input.source = { ...input.source, text: catalogText(tools) };
    }
    await run({
      ...input,
      ask: (method, params) => supervisor.request(method, { ...setup, ...params } as never),
    });
  } finally {
    supervisor.stop();
  }
}

function specOf({ state: { converter: id, code } }: Input, flags: EngineFlags): ConverterSpec {
  if (!isOwnCode(id)) return { kind: "built-in", id };
  if (flags.runLinkCode) return { kind: "code", id, code: code[id] ?? "" };
  throw new InputError(
    "This case carries converter code, which would run with all your rights; read it in the playground and pass `--run-link-code`, or choose another `--converter`.",
  );
}

export function listTools({ catalog, ask }: Session, client: ClientId | undefined): Promise<ListedTool[]> {
  return withProgress("Publishing", catalog.tools, (tool) =>
    ask("list", { tool, client }).catch((error) => ({
      entry: { name: tool.name, reason: messageOf(error) },
    })),
  );
}
