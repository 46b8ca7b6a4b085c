import "./jitless.ts";
import type { OwnCodeId } from "../case/case.ts";
import * as calls from "./handlers/calls.ts";
import { onDemand } from "./on-demand.ts";
import { askSandbox, servePage } from "./page-link.ts";
import { loadOwnWith } from "./subjects.ts";

const handlers = {
  ping: (_: null): null => null,
  ...calls,
  ...onDemand(
    async () => (await import("./handlers/tasks.ts")).tasks,
    ["checkTool", "checkWhole", "reviewTool", "readComplaint", "suspectsIn", "listTool", "callTool"],
  ),
  ...onDemand(() => import("./handlers/results.ts"), ["result", "startResult", "resultSamples"]),
  ...onDemand(() => import("./handlers/cases.ts"), ["decodeCase", "restoreCase"]),
  ...onDemand(() => import("./handlers/schemas.ts"), ["compare", "tree", "clientChanges", "samples", "code"]),
  ...onDemand(() => import("./handlers/reports.ts"), ["shrink", "costs"]),
  ...onDemand(() => import("./handlers/files.ts"), ["fixes", "fixTool", "rewrite", "locate"]),
};

export type EngineApi = typeof handlers;

loadOwnWith(async ({ converter, code = "", zod = 4, servedKey, isWhole }) => {
  if (servedKey) return (await import("./served-converter.ts")).servedConverter(servedKey, isWhole);
  const { sandboxConverter } = await import("../sandbox/remote.ts");
  return sandboxConverter(askSandbox, { id: converter as OwnCodeId, code, zod }, isWhole);
});
servePage(handlers);
