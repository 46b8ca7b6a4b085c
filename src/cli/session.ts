import { basename } from "node:path";
import { isOwnCode } from "../case/case.ts";
import { catalogText } from "../engine/catalog/write.ts";
import { messageOf } from "../engine/errors.ts";
import { withSites } from "../engine/hosts/observed/part-at.ts";
import { pick } from "../engine/json/value.ts";
import type { CatalogTask } from "../engine/run/check.ts";
import { summarize } from "../runtime/entries.ts";
import type { OwnerApi, Setup, WorkerPayload } from "../runtime/messages.ts";
import { type NodeEngine, nodeEngine } from "../runtime/node.ts";
import { type Input, ownModulePath, readInput } from "./input.ts";
import type { EngineFlags } from "./options.ts";
import { InputError } from "./output.ts";
import { openSource, type Source } from "./sources/source.ts";

/** Start one worker for this many tools: loading a worker takes as long as checking them. */
const TOOLS_PER_WORKER = 50;
const CODE_NOT_PERMITTED =
  "This case carries code, which is not sandboxed here; read it in the playground and pass `--run-link-code`, or choose another `--converter`.";

export interface Session extends Input {
  engine: NodeEngine;
  /** The catalog and the converter settings, in the form that is sent to workers. */
  task: CatalogTask<WorkerPayload>;
}

/** Opens the source, starts the engine's worker threads, calls `run`, and then stops both. */
export async function withEngine<Result>(
  argument: string | undefined,
  flags: EngineFlags & { base?: string },
  run: (session: Session) => Promise<Result>,
  { failsWholeList = true } = {},
): Promise<Result> {
  const module = ownModulePath(flags);
  let source: Source | undefined;
  const convert: OwnerApi["convert"] = async ({ request }) => {
    if (!source?.convert) throw new Error("No server is running.");
    return source.convert(request);
  };
  const engine = nodeEngine({ timeLimitMs: flags.toolTimeout * 1000, handlers: { convert } });
  // A live server takes longest to start, so it goes first, and the engine loads meanwhile.
  const opening = flags.inside
    ? import("./sources/inside.ts").then(({ openInside }) => openInside(argument, flags))
    : openSource(argument, flags);
  engine.start();
  try {
    source = await opening;
    const input = await readInput(source, flags, { isForPage: flags.base !== undefined });
    engine.start(Math.floor(input.catalog.tools.length / TOOLS_PER_WORKER));
    const { converter, code } = input.state;
    const options = pick(input.state, ["zod", "sdk", "danglingRefs", "oneOf", "serverName"]);
    const serverKey = source.convert && "inside";
    const setup: Setup = { converter, ...options, module, serverKey, failsWholeList };
    if (isOwnCode(converter)) {
      if (module === undefined && !flags.runLinkCode) throw new InputError(CODE_NOT_PERMITTED);
      if (module === undefined) setup.code = code[converter] ?? "";
      const { listed, inside, gaps } = await engine.request("loadOwn", setup).catch((error) => {
        const name = module === undefined ? converter : basename(module);
        throw new InputError(`The converter \`${name}\` could not be loaded: ${messageOf(error)}`);
      });
      if (listed) {
        input.catalog = (await import("../sandbox/catalog.ts")).catalogOfCode({ listed, gaps });
        const trace: Source["trace"] = async (findings) => withSites(findings, inside ?? []);
        Object.assign(input.source, { text: catalogText(input.catalog.tools), trace });
      }
    }
    const catalog = summarize(input.catalog, () => crypto.randomUUID());
    return await run({ ...input, engine, task: { catalog, setup } });
  } finally {
    engine.stop();
    await source?.close?.();
  }
}
