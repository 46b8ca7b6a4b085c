import type { Stage } from "../stage.ts";
import { listRejected } from "./list.ts";

export const sdk2: Stage = {
  label: "MCP SDK 2.x client",
  kind: "sdk",
  version: "2.6.0",
  about: "The TypeScript SDK's client, as it runs on Node.",
  rules: [listRejected],
  certainty: "observed",
  resultCertainty: "observed",
  javascript: true,
};
