import { joinPointer } from "../../json/pointer.ts";
import { propertiesOf } from "../../schema/walk.ts";
import { code } from "../../text.ts";
import { cite, OBSERVED } from "../evidence.ts";
import type { ClientRule } from "../rule.ts";
import { codeList } from "../wording.ts";

const SDK_TYPES =
  "modelcontextprotocol/typescript-sdk/blob/e12cbd7078db388152f6e839abdbe09ba01f3f32/src/types.ts";

/** Members of a listed tool that may be absent, but not null. */
const OPTIONAL_MEMBERS = ["annotations", "title", "icons", "execution", "_meta"];

export const listRejected: ClientRule = {
  id: "mcp-ts-sdk/list-rejected",
  cause: "malformed-member",
  title: "The whole tool list is rejected",
  summary:
    'The TypeScript SDK\'s client rejects the whole tool list over one root without `type: "object"`, one boolean top-level property or `annotations: null`.',
  advice: 'Give the root `type: "object"`, write `{}` for `true`, and leave out members that are null.',
  evidence: [
    cite("recorded", SDK_TYPES, "Gemini CLI 0.72.0, opencode 1.19.5"),
    cite("source-read", SDK_TYPES, "SDK 1.29.0"),
  ],
  ...OBSERVED,
  tool(schema, view): undefined {
    const { extras, outputSchema } = view.tool;
    const nulls = OPTIONAL_MEMBERS.filter((member) => extras?.[member] === null);
    if (schema.type !== "object")
      view.because("root-not-object").block("server-dropped", () => 'the root lacks `type: "object"`');
    else if (nulls.length > 0)
      view.block("server-dropped", () => `this tool lists null for ${codeList(nulls)}`);
    else if (outputSchema && outputSchema.type !== "object") {
      view
        .because("root-not-object")
        .block("server-dropped", () => 'the output schema lacks `type: "object"`');
    }
    for (const [name, property] of Object.entries(propertiesOf(schema))) {
      if (typeof property === "object" && property !== null) continue;
      view
        .because("boolean-schema")
        .block(
          "server-dropped",
          () => `the schema of ${code(name)} is not an object`,
          joinPointer("/properties", name),
        );
    }
  },
};
