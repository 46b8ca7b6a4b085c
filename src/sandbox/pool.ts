import type { AskSandbox } from "./protocol.ts";
import { type Realm, Runner } from "./runner.ts";

export interface Sandbox {
  ask: AskSandbox;
  dispose(): void;
}

/** Two versions of a converter, a zod schema or a server, and the edit that is replacing one of them. */
const MAX_RUNNERS = 4;

/** Each piece of code gets a realm of its own, so that nothing it leaves behind can change another's results. */
export function createPool(open: () => Promise<Realm>): Sandbox {
  const runners = new Map<string, Runner>();
  return {
    ask(request) {
      const key = `${request.id} ${request.zod} ${request.code}`;
      const runner = runners.get(key) ?? new Runner(open);
      runners.delete(key);
      runners.set(key, runner);
      for (const [oldKey, old] of [...runners].slice(0, -MAX_RUNNERS)) {
        old.dispose();
        runners.delete(oldKey);
      }
      return runner.ask(request);
    },
    dispose() {
      for (const runner of runners.values()) runner.dispose();
      runners.clear();
    },
  };
}
