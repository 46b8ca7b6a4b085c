import { cite } from "../../rules/evidence.ts";
import type { RulePart } from "../rule.ts";

const SOURCE = "modelcontextprotocol/typescript-sdk/blob/e12cbd7078db388152f6e839abdbe09ba01f3f32/src";
const VERSIONS = "SDK 1.32.3 and 2.6.0";

export const SDK_TYPES = cite("recorded", `${SOURCE}/types.ts`, VERSIONS);
export const SDK_CLIENT = cite("recorded", `${SOURCE}/client/index.ts`, VERSIONS);
const SPECIFICATION = cite(
  "vendor-docs",
  "https://modelcontextprotocol.io/specification/2026-07-28/server/tools",
  "revision 2026-07-28",
);

export const BY_SPECIFICATION = { evidence: [SPECIFICATION], certainty: "observed" } satisfies RulePart;

/** The members shared by both SDKs' rules on an output schema that Ajv cannot compile. */
export const UNCOMPILABLE = {
  cause: "invalid-keyword",
  advice: "Correct the output schema at that location, or drop it.",
  evidence: [SDK_CLIENT],
  errors: [
    /can't resolve reference (?<value>#[\w$/.~%-]*?) from id/,
    /"(?<keyword>nullable)" cannot be used without "type"/,
    /Invalid regular expression/,
    /has an invalid outputSchema/,
  ],
} satisfies RulePart;
