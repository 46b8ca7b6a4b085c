import { Lru } from "../engine/cache/lru.ts";
import { StoppedError, TimeLimitError } from "../engine/errors.ts";
import { hashText } from "../engine/text.ts";
import type { Remote } from "../runtime/rpc.ts";
import { Supervisor } from "../runtime/supervisor.ts";
import type { PastedCode, Sandbox, SandboxApi, SandboxRequest } from "./protocol.ts";
import { readConverterReply, readLoadReply } from "./reply.ts";

const TIME_LIMIT = { timeLimitMs: 3000, timeoutHint: "The code may be in an endless loop." };
/** After this many time-outs in a row, we assume that the code hangs on every request. */
const MAX_TIMEOUTS = 3;
/** Enough for two converters, one zod schema or server, and a newly edited version of one of them. */
const MAX_WORKERS = 4;

interface Entry {
  supervisor: Supervisor<SandboxApi>;
  /** The requests that have timed out since the last reply. */
  timeouts: Set<string>;
}

/** Each piece of code gets its own worker, so that its globals cannot change another's results. */
export function createSandbox(spawn: () => Remote<SandboxApi>): Sandbox {
  const entries = new Lru<string, Entry>(MAX_WORKERS, ({ supervisor }) => supervisor.stop());
  const run = async (pasted: PastedCode, request?: SandboxRequest["request"]): Promise<unknown> => {
    const { supervisor, timeouts } = entries.getOrCreate(`${pasted.id} ${pasted.zod} ${pasted.code}`, () => ({
      supervisor: new Supervisor(spawn, TIME_LIMIT),
      timeouts: new Set(),
    }));
    if (timeouts.size >= MAX_TIMEOUTS)
      throw new StoppedError(
        `The code timed out ${MAX_TIMEOUTS} times in a row, and is not run again until it changes.`,
      );
    const key = hashText(JSON.stringify([pasted.sdk, request]));
    try {
      const reply = await supervisor.request("run", { pasted, request }, { key });
      timeouts.clear();
      return reply;
    } catch (error) {
      if (error instanceof TimeLimitError) timeouts.add(key);
      throw error;
    }
  };
  return {
    load: async (pasted) => readLoadReply(await run(pasted)),
    convert: async (pasted, request) => readConverterReply(await run(pasted, request)),
  };
}
