import type { SandboxRequest } from "./protocol.ts";
import { answer } from "./runtime.ts";

// An error thrown deep in zod must still have the pasted line in its trace.
Error.stackTraceLimit = 100;

self.addEventListener(
  "message",
  ({ ports: [port] }) => {
    if (!port) return;
    port.onmessage = async ({ data }: MessageEvent<SandboxRequest>) => port.postMessage(await answer(data));
    port.postMessage("ready");
  },
  { once: true },
);
