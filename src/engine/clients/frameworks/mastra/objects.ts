import { isObject, type JsonObject, listOf, omit } from "../../../json/value.ts";
import { POINT_DEFS, POINT_REF } from "../../../rules/common-examples.ts";
import { args, closedObject, NUMBER, object } from "../../../rules/examples.ts";
import { propertiesOf, requiredOf } from "../../../schema/walk.ts";
import { codeList } from "../../../text.ts";
import type { Clause } from "../../drafts.ts";
import { hasAny, hasNoProperties, hasType, hidesBranchProperties, isUnconstrained } from "../../keywords.ts";
import type { ClientRule } from "../../stage.ts";
import { isInUse, isObjectLike } from "./node-rule.ts";

/** True for an object that can only be empty once it is closed. */
export function isFreeForm(node: JsonObject): boolean {
  return hasNoProperties(node) && !hasAny(node, ["patternProperties", "anyOf", "oneOf", "$ref"]);
}

export const MUST_BE_EMPTY: Clause = (at) => `closes ${at}, so the model is told that it must be empty`;

/** How the merged schema misleads the model, as the end of a sentence. */
function mergeProblem(node: JsonObject, parts: JsonObject[], merged: JsonObject): string | undefined {
  if (parts.some((part) => part.$ref !== undefined)) return "without following its `$ref`";
  if ([node, ...parts].some((part) => part.type !== undefined && !hasType(part, "object")))
    return "though it is not an object";
  const lost = Object.keys(propertiesOf(node)).filter((name) => !Object.hasOwn(merged, name));
  if (lost.length > 0) return `that lacks ${codeList(lost)}`;
  return Object.keys(merged).length === 0 ? "with no properties" : undefined;
}

export const allOfMerged: ClientRule = {
  id: "mastra/all-of-merged",
  cause: "all-of",
  harm: "model-misled",
  title: "An `allOf` becomes one closed object",
  summary:
    "An `allOf` becomes a closed object with the properties that its parts declare, in place of the node's own. A part's `$ref`, type and other keywords are lost.",
  advice: "Write one schema in place of the `allOf`. A lone `$ref` needs no `allOf` around it.",
  examples: args({ allOf: [POINT_REF] }, POINT_REF, POINT_DEFS),
  enter(node, view) {
    if (listOf(node.allOf).length === 0) return undefined;
    const parts = listOf(node.allOf).filter(isObject);
    const properties = Object.fromEntries(parts.flatMap((part) => Object.entries(propertiesOf(part))));
    const required = [...new Set(parts.flatMap(requiredOf))];
    const problem = mergeProblem(node, parts, properties);
    const losesRules = parts.some((part) => !isUnconstrained(omit(part, "type", "properties", "required")));
    if (problem && isInUse(view))
      view.report((at) => `merges the \`allOf\` of ${at} into an object ${problem}`);
    else if (losesRules && isInUse(view))
      view.report((at) => `keeps only the properties from the \`allOf\` of ${at}`, {
        harm: "model-told-less",
      });
    else view.note((at) => `merges the \`allOf\` of ${at} into one object`);
    return {
      ...omit(node, "allOf"),
      type: "object",
      properties,
      ...(required.length > 0 && { required }),
      additionalProperties: false,
    };
  },
};

export const objectsClosed: ClientRule = {
  id: "mastra/objects-closed",
  cause: "open-object",
  harm: "model-misled",
  title: "An object that has `properties`, even empty ones, and no `additionalProperties` is closed",
  advice: "Write `additionalProperties: true` on an object that takes other keys.",
  examples: args(object(), object({}, { additionalProperties: true })),
  enter(node, view) {
    if (!node.properties || node.additionalProperties !== undefined) return undefined;
    const isRoot = view.keyword === "";
    if (!isRoot && isFreeForm(node) && isInUse(view)) view.report(MUST_BE_EMPTY);
    else if (!isRoot && hidesBranchProperties(node) && isInUse(view))
      view.report((at) => `closes ${at}, which forbids the properties of its branches`);
    else view.note((at) => `closes ${at} with \`additionalProperties: false\``);
    return { ...node, additionalProperties: false };
  },
};

export const requiredEmptied: ClientRule = {
  id: "mastra/required-emptied",
  cause: "undeclared-required",
  harm: "model-told-less",
  title: "An object that declares no properties gets an empty `required`, whatever it had",
  advice: "Declare the required properties on the object that requires them.",
  examples: args({ type: "object", required: ["x"] }, closedObject({ x: NUMBER })),
  enter(node, view) {
    if (!isObjectLike(node) || !hasNoProperties(node)) return undefined;
    const names = requiredOf(node);
    if (names.length > 0)
      view.report((at) => `does not tell the model that ${at} requires ${codeList(names)}`);
    else if (node.required) return undefined;
    else view.note((at) => `adds an empty \`required\` to ${at}`);
    return { ...node, required: [] };
  },
};
