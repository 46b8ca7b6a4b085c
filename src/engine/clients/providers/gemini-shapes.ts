import { SCHEMA_CAUSES } from "../../causes/schema.ts";
import { OBSERVED, OUTDATED, reported } from "../evidence.ts";
import { type ClientRule, listOf } from "../rule.ts";
import { codeList } from "../wording.ts";
import { bareObject, onceRefused, refuses, undeclaredRequired } from "./faults.ts";

const ROOT_BRANCHES = reported("yvgude/lean-ctx/issues/1397", "2026-07");

/** What the Gemini API asks of `parameters` once it has read them. */
export const SHAPE_RULES: ClientRule[] = [
  {
    id: "gemini/enum-type",
    cause: "untyped",
    title: "An `enum` with no `type` fails the request",
    summary: 'An `enum` of strings without `type: "string"` beside it fails the request.',
    advice: 'Put `type: "string"` beside the `enum`.',
    errors: [/\.(?<keyword>enum): only allowed for STRING type/],
    evidence: [
      reported("musistudio/llms/pull/20", "2025"),
      reported("nanbingxyz/5ire/issues/218", "2025-05"),
    ],
    certainty: "observed",
    standing: "disputed",
    enter: refuses(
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
    summary: "An `enum` that holds an empty string fails the request.",
    advice: SCHEMA_CAUSES["empty-enum-value"].remedy,
    errors: [/\.enum\[\d+\]: cannot be empty/],
    evidence: [
      reported("sbroenne/mcp-server-excel/issues/607", "2026-04"),
      reported("google-gemini/gemini-cli/issues/3401", "2025-07"),
    ],
    ...OBSERVED,
    enter: refuses(
      (node) => listOf(node.enum).includes("") && ((at) => `the \`enum\` of ${at} holds an empty string`),
    ),
  },
  {
    id: "gemini/object-keywords",
    cause: "untyped",
    title: "`properties` on what is no object fails the request",
    summary: '`properties` or `required` without `type: "object"` beside it fails the request.',
    advice: 'Put `type: "object"` beside them, in each branch of a union too, or remove them.',
    errors: [/\.(?<keyword>properties|required): only allowed for OBJECT type/],
    evidence: [reported("anomalyco/opencode/issues/11889", "2026-02"), ROOT_BRANCHES],
    ...OBSERVED,
    enter(node, view): undefined {
      const found = ["properties", "required"].filter(
        (keyword) => Object.keys(node[keyword] ?? {}).length > 0,
      );
      if (found.length === 0 || node.type === "object" || Array.isArray(node.type)) return;
      if (node.type !== undefined) view.because("unsupported-keyword");
      view.block("request-refused", (at) => `${at} has ${codeList(found)} without \`type: "object"\``);
    },
  },
  {
    id: "gemini/required-undeclared",
    cause: "undeclared-required",
    title: "An undeclared name in `required` fails the request",
    summary: "A name in `required` that is not among the `properties` beside it fails the request.",
    advice: SCHEMA_CAUSES["undeclared-required"].remedy,
    errors: [/\.required\[\d+\]: property is not defined/],
    evidence: [ROOT_BRANCHES],
    certainty: "observed",
    standing: "disputed",
    enter: refuses(undeclaredRequired),
  },
  {
    id: "gemini/bare-object",
    cause: "bare-object",
    title: "An object with no properties failed the request",
    summary: "An object whose `properties` were absent or empty failed the request.",
    advice: "Declare its properties, or take the value as JSON text.",
    errors: [/properties: should be non-empty for OBJECT type/],
    evidence: [
      reported("MarkusPfundstein/mcp-obsidian/issues/21", "2025-03"),
      reported("CherryHQ/cherry-studio/issues/3270", "2025-03"),
    ],
    ...OUTDATED,
    enter: onceRefused(
      (node, view) =>
        !view.tool.parameterless &&
        Object.keys(node.properties ?? {}).length === 0 &&
        bareObject({ type: node.type ?? null }, view),
    ),
  },
];
