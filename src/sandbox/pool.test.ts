import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { TimeLimitError } from "../engine/errors.ts";
import { createSandbox } from "./pool.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** A sandbox whose workers never answer for the tool names that `hangs` picks. `host` gives the reply or the error. */
function sandboxThat(hangs) {
  const stopped = [];
  const never = new Promise(() => {});
  const sandbox = createSandbox(() => {
    const index = stopped.push(false) - 1;
    return {
      ready: Promise.resolve(),
      crashed: never,
      ask: async (_method, { request }) =>
        hangs(request.tool.name) ? never : '{"kind":"host","checksResults":false}',
      stop: () => stopped.splice(index, 1, true),
    };
  });
  const host = async (name, code = "code") => {
    const reply = sandbox
      .convert({ id: "own", code }, { kind: "host", tool: { name } })
      .catch((error) => error);
    await vi.runAllTimersAsync();
    return reply;
  };
  return { host, stopped };
}

test("a request that hangs ends its worker and is not run again, and the next gets a new worker", async () => {
  const { host, stopped } = sandboxThat((name) => name === "slow");
  expect((await host("slow")).message).toMatch(/stopped after 3 s/);
  expect((await host("quick")).kind).toBe("host");
  expect(await host("slow")).toBeInstanceOf(TimeLimitError);
  expect(stopped).toEqual([true, false]);
});

test("code that hangs on every tool is not run again", async () => {
  const { host, stopped } = sandboxThat(() => true);
  for (const name of "abcde") await host(name);
  expect((await host("f")).message).toMatch(/not run again/);
  expect(stopped).toHaveLength(3);
});

test("each piece of code has its own worker, and old ones are stopped", async () => {
  const { host, stopped } = sandboxThat(() => false);
  for (const code of "abacde") await host("t", code);
  expect(stopped).toEqual([false, true, false, false, false]);
});
