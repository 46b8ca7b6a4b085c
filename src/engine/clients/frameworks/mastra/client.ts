import { memoize } from "../../../cache/memoize.ts";
import { valueAt } from "../../../json/pointer.ts";
import { isObject, type JsonObject } from "../../../json/value.ts";
import { metaErrors } from "../../../schema/meta.ts";
import { type Schema, subschemasOf } from "../../../schema/walk.ts";
import { NAME_PREFIXED } from "../../common-rules.ts";
import { keywordSet } from "../../keywords.ts";
import type { Stage } from "../../stage.ts";
import { APP_ONLY } from "../../steps/app-only.ts";
import { ANSWER_IN_TEXT, blocksOf } from "../../steps/content.ts";
import { replaceInvalid } from "../../steps/names.ts";
import { framework, seenIn } from "../packages.ts";
import { MASTRA_ARGUMENT_RULES } from "./arguments.ts";

const UNCHECKED = keywordSet("$id $anchor minContains maxContains deprecated");

/** Mastra's meta-schema is looser than the official ones: it accepts duplicates in `required` and `type`. */
const problemsOf = memoize((schema: JsonObject) =>
  metaErrors(schema, "2019-09").filter(({ pointer, keyword }) => {
    if (UNCHECKED.has(keyword)) return false;
    const value = valueAt(schema, `${pointer}/${keyword}`);
    if (!Array.isArray(value) || (keyword !== "required" && keyword !== "type")) return true;
    return metaErrors({ [keyword]: [...new Set(value)] }, "2019-09").length > 0;
  }),
);

const isTooLarge = memoize((schema: JsonObject) => {
  let nodes = 0;
  const exceeds = (node: Schema, depth: number): boolean =>
    isObject(node) &&
    (++nodes > 10_000 || depth > 128 || subschemasOf(node).some((child) => exceeds(child, depth + 1)));
  return exceeds(schema, 0);
});

/** The text blocks and embedded texts of a result, joined. */
function textOf(result: JsonObject): string {
  const texts = blocksOf(result).map((block) =>
    block.type === "resource" ? valueAt(block, "/resource/text") : block.text,
  );
  return texts
    .filter((text) => typeof text === "string")
    .join("\n")
    .trim();
}

export const mastra: Stage = {
  label: "Mastra",
  ...framework("@mastra/core", "@mastra/mcp"),
  about: "An agent with the tools of an `MCPClient`, whatever its model.",
  evidence: seenIn("@mastra/core"),
  rules: [
    { id: "mastra/app-only", ...APP_ONLY, evidence: seenIn("@mastra/mcp") },
    {
      id: "mastra/invalid-schema-skipped",
      cause: "invalid-keyword",
      harm: "tool-lost",
      title: "A tool with an invalid schema is skipped",
      summary:
        "A schema is invalid if a keyword has a value of the wrong kind, or if it has over 10,000 subschemas or 128 levels. Only a log line reports the missing tool.",
      advice: "Give the keyword a value that JSON Schema 2020-12 allows.",
      errors: [/Skipping MCP tool .* with an invalid input schema/],
      evidence: seenIn("@mastra/mcp"),
      tool(schema, view): undefined {
        for (const { pointer, message } of problemsOf(schema))
          view.block((at) => `in ${at}, ${message}`, { pointer });
        if (isTooLarge(schema))
          view.block("it has over 10,000 subschemas or 128 levels", { cause: "large-schema" });
      },
    },
    {
      id: "mastra/name",
      ...NAME_PREFIXED,
      summary:
        "A tool is named `<server>_<tool>`, with `_` for anything but letters, digits and `-`, and cut at 63 characters.",
      errors: [/Two or more tools resolve to the same name/],
      name(name, serverName) {
        const prefixed = replaceInvalid(`${serverName}_${name}`);
        return (/^[\d-]/.test(prefixed) ? `_${prefixed}` : prefixed).slice(0, 63);
      },
    },
    ...MASTRA_ARGUMENT_RULES,
    {
      id: "mastra/result",
      ...ANSWER_IN_TEXT,
      title: "What the model is given depends on `outputSchema`",
      summary:
        "With an `outputSchema`, the model is given the text of `content`, or else `structuredContent`. Without one, `structuredContent`, or else the whole result. An error is given as its text.",
      advice: "Let `content` and `structuredContent` each say all that the model needs.",
      evidence: seenIn("@mastra/mcp"),
      result(draft) {
        const { result, tool } = draft;
        const whole = result.structuredContent ?? { content: [], ...result };
        if (result.isError) draft.given = { error: textOf(result) || "MCP tool execution failed" };
        else draft.given = (tool.outputSchema && textOf(result)) || whole;
      },
      afterRejection: (draft) => ({ error: draft.thrown }),
    },
  ],
  javascript: true,
  collision: "request-refused",
};
