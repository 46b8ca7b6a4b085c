import { createPool, type Sandbox } from "./pool.ts";
import { FRAME_FILE } from "./protocol.ts";
import type { Realm } from "./runner.ts";

/** Runs pasted code in workers inside frames that have an opaque origin and no network. */
export function createSandbox(): Sandbox {
  return createPool(openFrame);
}

async function openFrame(): Promise<Realm> {
  // The frame may load nothing, so the page hands it the runtime.
  const { default: source } = await import("virtual:sandbox-runtime");
  const { port1, port2 } = new MessageChannel();
  const frame = document.createElement("iframe");
  frame.sandbox.add("allow-scripts");
  frame.hidden = true;
  frame.title = "Sandbox for pasted code";
  frame.src = new URL(FRAME_FILE, document.baseURI).href;
  // An opaque origin has no name to address.
  frame.addEventListener("load", () => frame.contentWindow?.postMessage(source, "*", [port2]), {
    once: true,
  });
  document.body.append(frame);
  return {
    post: (request) => port1.postMessage(request),
    listen(receive) {
      port1.onmessage = ({ data }) => receive(data);
    },
    close() {
      port1.close();
      // A worker ends with the document that made it.
      frame.remove();
    },
  };
}
