import { Worker } from "node:worker_threads";
import { afterEach, expect, it } from "vitest";
import { StoppedError, TimeLimitError } from "../engine/errors.ts";
import { connectThread } from "./rpc.ts";
import { Supervisor } from "./supervisor.ts";

const THREAD = `
const { parentPort } = require("node:worker_threads");
let served = 0;
parentPort.on("message", ({ id, method, params }) => {
  if (method === "spin") for (;;);
  if (method === "die") throw new Error("out of luck");
  if (method === "fail") return parentPort.postMessage({ kind: "error", id, error: { message: params } });
  parentPort.postMessage({ kind: "result", id, result: method === "count" ? ++served : null });
});`;

let supervisor: Supervisor<Record<string, (params: unknown) => unknown>>;

function start(size = 1) {
  supervisor = new Supervisor(
    () => {
      const worker = new Worker(THREAD, { eval: true });
      return connectThread({
        post: (message) => worker.postMessage(message),
        listen: (receive) => worker.on("message", receive),
        crashed: new Promise((resolve) => worker.on("error", (error) => resolve(error.message))),
        stop: () => void worker.terminate(),
      });
    },
    { timeLimitMs: 30_000, timeoutHint: "", size },
  );
  return supervisor.request.bind(supervisor);
}

afterEach(() => supervisor.stop());

it("fails only the request that hangs, and serves the next from a new worker", async () => {
  const request = start();
  const [before, hang, after] = [
    request("count", null),
    request("spin", null, { timeLimitMs: 50 }),
    request("count", null),
  ];
  await expect(hang).rejects.toThrow(TimeLimitError);
  expect([await before, await after]).toEqual([1, 1]);
});

it("restarts a worker that dies, but keeps one that only reports an error", async () => {
  const request = start();
  await request("count", null);
  await expect(request("fail", "no good")).rejects.toThrow("no good");
  expect(await request("count", null)).toBe(2);
  await expect(request("die", null)).rejects.toThrow("out of luck");
  expect(await request("count", null)).toBe(1);
});

it("drops stale requests, and takes urgent ones first", async () => {
  const request = start();
  const first = request("count", null);
  const stale = request("count", null, { signal: AbortSignal.abort() });
  const [patient, urgent] = [request("count", null), request("count", null, { urgent: true })];
  await expect(stale).rejects.toThrow();
  expect([await urgent, await first, await patient]).toEqual([1, 2, 3]);
});

it("ends a stale request that hangs, without waiting for its time limit", async () => {
  const request = start();
  const controller = new AbortController();
  await request("count", null);
  const hang = request("spin", null, { signal: controller.signal });
  setTimeout(() => controller.abort(), 20);
  await expect(hang).rejects.toThrow("cancelled");
  expect(await request("count", null)).toBe(1);
});

it("answers from another worker of the pool while one hangs", async () => {
  const request = start(2);
  const hang = request("spin", null).catch((error) => error);
  expect(await Promise.all([request("count", null), request("count", null)])).toEqual([1, 2]);
  supervisor.stop();
  expect(await hang).toBeInstanceOf(StoppedError);
  await expect(request("count", null)).rejects.toThrow(StoppedError);
});
