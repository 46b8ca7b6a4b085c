import { joinPointer } from "../../../json/pointer.ts";
import { isObject, type JsonObject } from "../../../json/value.ts";
import { DEFINITIONS_REF } from "../../../rules/common-examples.ts";
import { args, NUMBER, STRING } from "../../../rules/examples.ts";
import { mapSubschemas } from "../../../schema/walk.ts";
import { codeList } from "../../../text.ts";
import { reportLostTargets } from "../../common-rules.ts";
import type { ViewDraft } from "../../drafts.ts";
import { keywordSet } from "../../keywords.ts";
import { originOf } from "../../published.ts";
import { type Stage, withDefaults } from "../../stage.ts";
import { copilotCli } from "./client.ts";
import { describeKeywords, withSortedKeys } from "./schema.ts";

const KEPT = keywordSet("type title description enum const $ref $defs anyOf allOf");
/** The keywords that stay only where `type` is exactly this. */
const KEPT_FOR: Record<string, string> = {
  properties: "object",
  required: "object",
  additionalProperties: "object",
  items: "array",
};

const isKept = (node: JsonObject, keyword: string): boolean =>
  KEPT.has(keyword) || (Object.hasOwn(KEPT_FOR, keyword) && KEPT_FOR[keyword] === node.type);

function describeOthers(given: JsonObject, pointer: string, view: ViewDraft): JsonObject {
  const { oneOf, ...rest } = given;
  let node = oneOf && !given.anyOf ? { ...rest, anyOf: oneOf } : given;
  if (node !== given) {
    view.note((at) => `writes the \`oneOf\` of ${at} as \`anyOf\``, { pointer });
    view.moved.set(`${pointer}/anyOf`, originOf(`${pointer}/oneOf`, view.moved));
  }
  const moved = Object.keys(node).filter((keyword) => !isKept(node, keyword));
  if (moved.length > 0) {
    const harm = moved.includes("properties") || moved.includes("items") ? "model-told-less" : "none";
    view.report((at) => `moves ${codeList(moved)} of ${at} into its description`, { harm, pointer });
    node = describeKeywords(node, moved);
  }
  return mapSubschemas(node, (child, path) =>
    isObject(child) ? describeOthers(child, joinPointer(pointer, ...path), view) : child,
  );
}

export const copilotCliAnthropic: Stage = {
  ...copilotCli,
  label: "Copilot CLI (Anthropic)",
  about: "The same, with a Claude model.",
  rules: withDefaults({ harm: "model-told-less" }, [
    {
      id: "copilot-cli/keys-sorted",
      title: "Keys are sorted",
      tool(schema, view) {
        view.note("sorts the keys of the schema");
        return withSortedKeys(schema);
      },
    },
    ...copilotCli.rules,
    {
      id: "copilot-cli/claude-keywords-described",
      cause: "dropped-keyword",
      title: "For Claude models, more keywords move into the description",
      summary:
        "`default`, `$schema`, `definitions` and unknown keywords move too. So do `properties` and `items`, unless `type` is exactly `object` or `array`. `oneOf` becomes `anyOf`.",
      advice: "Give each object and array a single `type`, and allow null with `anyOf`.",
      examples: args({ type: ["array", "null"], items: STRING }, NUMBER),
      // This needs a walk of its own, since the text of a moved subschema shows what the earlier rules did to it.
      tool: (schema, view) => describeOthers(schema, "", view),
    },
    {
      id: "copilot-cli/claude-ref-dangling",
      cause: "unfollowed-ref",
      harm: "model-misled",
      title: "For Claude models, a `$ref` into `definitions` loses its target",
      summary:
        "The target moves into a description, and the `$ref` stays. The same goes for any other keyword that moves.",
      advice: "Put the definitions under `$defs`, or inline them.",
      examples: DEFINITIONS_REF,
      tool: reportLostTargets,
    },
  ]),
};
