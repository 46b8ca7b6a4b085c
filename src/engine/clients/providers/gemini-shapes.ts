import { joinPointer, valueAt } from "../../json/pointer.ts";
import { isObject, type JsonObject } from "../../json/value.ts";
import { POINT, STRINGS } from "../../rules/common-examples.ts";
import { reported } from "../../rules/evidence.ts";
import { args, NULL, NUMBER, STRING } from "../../rules/examples.ts";
import { code } from "../../text.ts";
import { rejections } from "../rejections.ts";
import { listOf } from "../rule.ts";
import { codeList } from "../wording.ts";
import { bareObject, undeclaredRequired } from "./detectors.ts";
import { onceRejected, rejects } from "./parts.ts";

const ROOT_BRANCHES = reported("yvgude/lean-ctx/issues/1397", "2026-07");

/** True for what a client makes of a list of types: an `anyOf` of bare types, with the other keywords outside it. */
function isSplitTypeList({ anyOf }: JsonObject): boolean {
  return Array.isArray(anyOf) && anyOf.every((each) => isObject(each) && Object.keys(each).join() === "type");
}

/** The rules on the shape of `parameters`, which the Gemini API applies after it has parsed them. */
export const SHAPE_RULES = rejections([
  {
    id: "gemini/array-without-items",
    cause: "array-without-items",
    title: "An array with no `items` fails the request",
    errors: [/\.items: missing field/],
    evidence: [
      reported("boshyxd/robloxstudio-mcp/issues/72", "2026-03"),
      reported("NousResearch/hermes-agent/issues/77617", "2026-08"),
    ],
    enter: rejects((node, view) => {
      if (node.type !== "array" || node.items) return false;
      const union = view.keyword === "anyOf" && joinPointer("", ...view.path.slice(0, -2), "items");
      if (union && valueAt(view.tool.inputSchema, union)) return false;
      return (at) => `${at} is an array with no \`items\``;
    }),
  },
  {
    id: "gemini/items-beside-union",
    cause: "type-list",
    // The reporters did not see what their client sent.
    severity: "warning",
    title: "`items` outside its branch fails the request",
    summary:
      'The request fails where `items` is beside an `anyOf`, as it does once a client has split `type: ["array", "null"]` into branches.',
    advice:
      'Give the array the one type `"array"` and let it be left out, or write an `anyOf` with `items` inside its branch.',
    errors: [/\.items: missing field/, /\.items: field predicate failed/],
    evidence: [
      reported("t8y2/dbx/issues/6233", "through opencode, 2026-08"),
      reported("sbroenne/mcp-server-excel/issues/672", "through opencode, 2026-06"),
    ],
    examples: args({ anyOf: [{ type: "array" }, NULL], items: STRING }, { anyOf: [STRINGS, NULL] }),
    enter: rejects(
      (node) =>
        node.items !== undefined &&
        node.anyOf !== undefined &&
        node.type === undefined &&
        ((at) => `${at} reaches it as a union with \`items\` outside the array's branch`),
    ),
  },
  {
    id: "gemini/enum-type",
    cause: "untyped",
    severity: "warning",
    title: 'An `enum` of strings without `type: "string"` beside it fails the request',
    advice: 'Put `type: "string"` beside the `enum`.',
    errors: [/\.(?<keyword>enum): only allowed for STRING type/],
    evidence: [
      reported("musistudio/llms/pull/20", "2025"),
      reported("nanbingxyz/5ire/issues/218", "2025-05"),
    ],
    examples: args({ enum: ["a"] }, { ...STRING, enum: ["a"] }),
    enter: rejects(
      (node) =>
        node.type === undefined &&
        listOf(node.enum).some((value) => typeof value === "string") &&
        ((at) => `${at} has an \`enum\` and no \`type\``),
    ),
  },
  {
    id: "gemini/empty-enum-value",
    cause: "empty-enum-value",
    title: "An empty string in an `enum` fails the request",
    errors: [/\.enum\[\d+\]: cannot be empty/],
    evidence: [
      reported("sbroenne/mcp-server-excel/issues/607", "2026-04"),
      reported("google-gemini/gemini-cli/issues/3401", "2025-07"),
    ],
    enter: rejects(
      (node) => listOf(node.enum).includes("") && ((at) => `the \`enum\` of ${at} holds an empty string`),
    ),
  },
  {
    id: "gemini/object-keywords",
    cause: "untyped",
    title: '`properties` or `required` without `type: "object"` beside it fails the request',
    advice: 'Put `type: "object"` beside them, in each branch of a union too, or remove them.',
    errors: [/\.(?<keyword>properties|required): only allowed for OBJECT type/],
    evidence: [reported("anomalyco/opencode/issues/11889", "2026-02"), ROOT_BRANCHES],
    examples: args({ properties: { x: NUMBER } }, POINT),
    enter(node, view): undefined {
      if (node.type === "object" || Array.isArray(node.type) || !(node.properties || node.required)) return;
      const found = ["properties", "required"].filter(
        (keyword) => Object.keys(node[keyword] ?? {}).length > 0,
      );
      if (found.length === 0) return;
      const untyped = isSplitTypeList(node) ? "type-list" : undefined;
      const cause = node.type === undefined ? untyped : "unsupported-keyword";
      view.block((at) => `${at} has ${codeList(found)} without \`type: "object"\``, { cause });
    },
  },
  {
    id: "gemini/required-undeclared",
    cause: "undeclared-required",
    title: "A name in `required` that is not among the `properties` beside it fails the request",
    errors: [/\.required\[\d+\]: property is not defined/],
    evidence: [ROOT_BRANCHES],
    enter: rejects(undeclaredRequired),
  },
  {
    id: "gemini/format",
    cause: "unknown-format",
    title: "A string with any `format` but `enum` or `date-time` failed the request",
    errors: [/only 'enum' and 'date-time' are supported for STRING type/],
    evidence: [
      reported("google-gemini/gemini-cli/issues/3178", "2025-07"),
      reported("confluentinc/mcp-confluent/issues/20", "2025-04"),
    ],
    versions: { removed: "unknown" },
    enter: onceRejected(
      ({ type, format }) =>
        type === "string" &&
        typeof format === "string" &&
        !["enum", "date-time"].includes(format) &&
        ((at) => `${at} has the \`format\` ${code(format)}`),
    ),
  },
  {
    id: "gemini/bare-object",
    cause: "bare-object",
    title: "An object whose `properties` were absent or empty failed the request",
    advice: "Declare its properties, or take the value as JSON text.",
    errors: [/properties: should be non-empty for OBJECT type/],
    evidence: [
      reported("MarkusPfundstein/mcp-obsidian/issues/21", "2025-03"),
      reported("CherryHQ/cherry-studio/issues/3270", "2025-03"),
    ],
    versions: { removed: "unknown" },
    examples: args({ type: "object" }, POINT),
    enter: onceRejected(
      ({ type, properties }, view) =>
        type === "object" &&
        !view.tool.parameterless &&
        Object.keys(properties ?? {}).length === 0 &&
        bareObject({ type }, view),
    ),
  },
]);
