import { expect, it, onTestFinished } from "vitest";
import { TimeLimitError } from "../engine/errors.ts";
import { Engine } from "./engine.ts";
import { connect, messagePort } from "./rpc.ts";

/** An engine whose workers run `checkTool` in this thread. It may call `crash`. */
function engineWith(checkTool) {
  const spawn = () => {
    const { port1, port2 } = new MessageChannel();
    const crashed = new Promise((crash) => connect(messagePort(port2), { runTask: () => checkTool(crash) }));
    return { ...messagePort(port1), crashed, stop: () => port1.close() };
  };
  const engine = new Engine(spawn, { timeLimitMs: 1000, cacheSize: 10 });
  onTestFinished(() => engine.stop());
  return () => engine.run("checkTool", { tool: { name: "a" }, setup: {} });
}

it("caches a result, but not a crash or an error", async () => {
  const steps = [
    (crash) => crash("out of memory"),
    () => Promise.reject(new Error("offline")),
    () => "report",
  ];
  const run = engineWith((crash) => steps.shift()(crash));
  await expect(run()).rejects.toThrow("out of memory");
  await expect(run()).rejects.toThrow("offline");
  expect([await run(), await run()]).toEqual(["report", "report"]);
});

it("caches a time-out, so that an edit does not wait for it again", async () => {
  let runs = 0;
  const run = engineWith(() => new Promise(() => runs++));
  await expect(run()).rejects.toThrow(TimeLimitError);
  await expect(run()).rejects.toThrow(TimeLimitError);
  expect(runs).toBe(1);
});
