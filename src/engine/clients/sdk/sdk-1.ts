import type { Stage } from "../stage.ts";
import { listRejected } from "./list.ts";

export const sdk1: Stage = {
  label: "MCP SDK 1.x client",
  kind: "sdk",
  version: "1.32.3",
  about: "The TypeScript SDK's client, as it runs on Node.",
  rules: [listRejected],
  certainty: "observed",
  resultCertainty: "observed",
  javascript: true,
};
