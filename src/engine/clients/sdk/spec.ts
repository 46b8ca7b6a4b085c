import type { Stage } from "../stage.ts";

export const spec: Stage = {
  label: "MCP specification",
  kind: "sdk",
  version: "2026-07-28",
  about: "A client that changes nothing.",
  rules: [],
  certainty: "observed",
  resultCertainty: "observed",
};
