import "./jitless.ts";
import * as calls from "./handlers/calls.ts";
import { servePage } from "./page-link.ts";
import { onDemand } from "./rpc.ts";
import { setConverterLoader } from "./setup.ts";

const handlers = {
  ...calls,
  ...onDemand(() => import("./handlers/tasks.ts"), ["runTask"]),
  ...onDemand(() => import("./handlers/cases.ts"), ["decodeCase", "restoreCase", "senderClient"]),
  ...onDemand(
    () => import("./handlers/schemas.ts"),
    ["compare", "tree", "followProperty", "samples", "startResult", "resultSamples", "code", "forms"],
  ),
  ...onDemand(() => import("./handlers/reports.ts"), ["shrink", "costs"]),
  ...onDemand(() => import("./handlers/files.ts"), ["fixTool", "rewrite", "writeSchema", "locate"]),
};

export type EngineApi = typeof handlers;

const askPage = servePage(handlers);
setConverterLoader(async (setup) => {
  const { remoteConverter } = await import("./remote-converter.ts");
  const id = setup.serverKey ? "inside" : setup.converter;
  return remoteConverter(id, (request) => askPage("convert", { setup, request }));
});
