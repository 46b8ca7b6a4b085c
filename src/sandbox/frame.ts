import source from "virtual:sandbox-runtime";
import { connectThread, type Remote } from "../runtime/rpc.ts";
import { createSandbox } from "./pool.ts";
import { FRAME_FILE, type Sandbox, type SandboxApi } from "./protocol.ts";
import { isResultMessage } from "./reply.ts";

const START_LIMIT_MS = 20_000;

/** Runs pasted code in workers inside frames that have an opaque origin and no network. */
export const sandbox: Sandbox = createSandbox(openFrame);

function openFrame(): Remote<SandboxApi> {
  const { port1, port2 } = new MessageChannel();
  const frame = document.createElement("iframe");
  frame.sandbox.add("allow-scripts");
  frame.hidden = true;
  frame.title = "Sandbox for pasted code";
  frame.src = new URL(FRAME_FILE, document.baseURI).href;
  // The frame may load nothing, so the page sends it the runtime. An opaque origin has no name to address.
  frame.addEventListener("load", () => frame.contentWindow?.postMessage(source, "*", [port2]), {
    once: true,
  });
  document.body.append(frame);

  let receive: (message: unknown) => void;
  const crashed = new Promise<string>((resolve) => {
    const startTimer = setTimeout(resolve, START_LIMIT_MS, "The sandbox did not start.");
    port1.onmessage = ({ data }) => {
      clearTimeout(startTimer);
      if (isResultMessage(data)) receive(data);
      else resolve("The code sent a message that Wiretype cannot read.");
    };
  });
  return connectThread({
    post: (message) => port1.postMessage(message),
    listen(listener) {
      receive = listener;
    },
    crashed,
    stop() {
      port1.close();
      // A worker ends with the document that made it.
      frame.remove();
    },
  });
}
