import { POINT, POINT_REF } from "../../rules/common-examples.ts";
import { outputs } from "../../rules/examples.ts";
import type { ClientRule } from "../rule.ts";
import type { Stage } from "../stage.ts";
import { UNCOMPILABLE } from "./evidence.ts";
import { listRejected } from "./list.ts";
import { resultRules } from "./results.ts";
import { uncompilableHooks } from "./uncompilable.ts";
import { SDK_2 } from "./validators.ts";

const uncompilable: ClientRule = {
  id: "mcp-sdk-2/output-uncompilable",
  ...UNCOMPILABLE,
  harm: "call-broken",
  title: "An output schema fails every call",
  summary:
    "A tool whose output schema Ajv cannot compile is listed, but no call is sent. Beyond what 1.x rejects, that includes draft-04, and a list under `items` with no `$schema`.",
  errors: [...UNCOMPILABLE.errors, /JSON Schema declares an unsupported dialect/],
  examples: outputs(POINT_REF, POINT),
  ...uncompilableHooks(SDK_2.compileError),
};

export const sdk2: Stage = {
  label: "MCP SDK 2.x client",
  kind: "sdk",
  version: "2.6.0",
  about: "`@modelcontextprotocol/client`, as it runs on Node with a server of revision 2025-11-25.",
  rules: [listRejected(2), uncompilable, ...resultRules(2)],
  certainty: "observed",
  resultCertainty: "observed",
  javascript: true,
};
