import { expect, it, onTestFinished } from "vitest";
import { TimeLimitError } from "../engine/errors.ts";
import { Engine } from "./engine.ts";
import { connect } from "./rpc.ts";

/** An engine whose workers run `checkTool` in this thread. It may call `crash`. */
function engineWith(checkTool) {
  const spawn = () => {
    const { port1, port2 } = new MessageChannel();
    const end = (port) => ({
      post: (data) => port.postMessage(data),
      listen: (on) => port.on("message", on),
    });
    let crash: (reason: string) => void;
    connect(end(port2), { ping: () => null, checkTool: () => checkTool(crash) });
    const onCrash = (report) => {
      crash = report;
    };
    return { ...end(port1), onCrash, stop: () => port1.close() };
  };
  const engine = new Engine(spawn, { timeLimitMs: 1000, remembered: 10 });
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
