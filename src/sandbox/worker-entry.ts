import { connect, messagePort } from "../runtime/rpc.ts";
import { handlers } from "./runtime.ts";

// An error thrown deep in zod must still have the pasted line in its trace.
Error.stackTraceLimit = 100;

self.addEventListener(
  "message",
  ({ ports: [port] }) => {
    if (!port) return;
    connect(messagePort(port), handlers);
    port.start();
  },
  { once: true },
);
