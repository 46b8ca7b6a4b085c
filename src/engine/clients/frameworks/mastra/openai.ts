import { isObject, listOf, omit } from "../../../json/value.ts";
import { MAP, POINT, UNTYPED, URI_FORMAT } from "../../../rules/common-examples.ts";
import { arg, input, NUMBER, object, optionalArg, STRING } from "../../../rules/examples.ts";
import { propertiesOf, requiredOf } from "../../../schema/walk.ts";
import { reportLostTargets } from "../../common-rules.ts";
import {
  dropKeywords,
  hidesBranchProperties,
  isUnconstrained,
  keywordSet,
  optionalNames,
} from "../../keywords.ts";
import { type Stage, withDefaults } from "../../stage.ts";
import { changeMembers } from "../../steps/sharing.ts";
import { OPENAI_CALL_RULES } from "./call-walk.ts";
import { kindOf, limitsDescribed } from "./limits.ts";
import { COMPAT_STAGE, isInUse, isObjectLike, withBranchesRevisited } from "./node-rule.ts";
import { allOfMerged, isFreeForm, MUST_BE_EMPTY, requiredEmptied } from "./objects.ts";
import { orNull } from "./optional.ts";

const OPENAI_FORMATS = keywordSet("date-time time date duration email hostname ipv4 ipv6 uuid");

const NODE_RULES = withDefaults({ harm: "model-misled" }, [
  allOfMerged,
  requiredEmptied,
  {
    id: "mastra/openai-format",
    cause: "dropped-keyword",
    harm: "model-told-less",
    title: "A format that OpenAI lacks is dropped",
    summary:
      "A string's `format` that OpenAI does not list, such as `uri`, is dropped along with its `pattern`.",
    advice: "Name the format in the description.",
    examples: URI_FORMAT,
    enter(node, view) {
      const isUnknown = node.format && !OPENAI_FORMATS.has(String(node.format)) && kindOf(node) === "string";
      return isUnknown ? dropKeywords(node, ["format", "pattern"], view) : undefined;
    },
  },
  limitsDescribed,
  {
    id: "mastra/openai-typeless-nullable",
    title: "A schema with no `type` gains null",
    summary: "A schema with neither `type` nor `anyOf`, a `$ref` too, becomes an `anyOf` of itself and null.",
    examples: UNTYPED,
    leave(node, view) {
      if (node.type !== undefined || node.anyOf) return undefined;
      view.note((at) => `lets ${at} be null, because it has no \`type\` of its own`);
      // Objects are closed when the walk enters them, and the walk will not enter this new branch.
      const closed = node.properties && node.additionalProperties === undefined;
      return { anyOf: [closed ? { ...node, additionalProperties: false } : node, { type: "null" }] };
    },
  },
  {
    id: "mastra/openai-maps-closed",
    cause: "open-object",
    title: "Every object is closed, maps too",
    summary:
      "Every object gets `additionalProperties: false` and loses `propertyNames`, so a map or a free-form object is shown as one that must be empty.",
    advice:
      "Declare the keys that the object takes. For a true map, take a list of `{ key, value }` objects, or JSON text.",
    examples: MAP,
    leave(node, view) {
      const { additionalProperties: others } = node;
      if (!isObjectLike(node) || (others === false && node.propertyNames === undefined)) return undefined;
      const isRoot = view.keyword === "";
      // An earlier rule has turned an untyped `additionalProperties` into a union with null.
      const isMap =
        isObject(others) && !isUnconstrained(others) && !listOf(others.anyOf).some(isUnconstrained);
      const isEmptied = isFreeForm(node) && (!isRoot || isMap);
      if (others === false || !(isEmptied || isMap || hidesBranchProperties(node)) || !isInUse(view))
        view.note((at) => `closes ${at} to other keys`);
      else if (isEmptied) view.report(MUST_BE_EMPTY);
      else view.report((at) => `closes ${at}, which forbids keys that it takes`);
      return { ...omit(node, "propertyNames"), additionalProperties: false };
    },
  },
  {
    id: "mastra/openai-optionals-required",
    title: "An optional property becomes required, gains null, and is listed in `x-optional`",
    examples: { flags: optionalArg(STRING), passes: arg(STRING) },
    leave(node, view) {
      if (!node.properties) return undefined;
      const optional = optionalNames(node);
      if (optional.length === 0) return undefined;
      view.note((at) => `requires every property of ${at}, with null for those left out`);
      const nullable = new Set(optional);
      return {
        ...node,
        properties: changeMembers(propertiesOf(node), (one, name) =>
          nullable.has(name) ? orNull(one) : one,
        ),
        required: [...requiredOf(node), ...optional],
        "x-optional": [...listOf(node["x-optional"]), ...optional],
      };
    },
  },
]);

export const mastraOpenai: Stage = {
  ...COMPAT_STAGE,
  label: "Mastra for OpenAI",
  about:
    "What Mastra does for OpenAI's GPT models. It shapes schemas for strict mode, but does not turn that on.",
  rules: [
    ...withBranchesRevisited("openai", NODE_RULES),
    ...OPENAI_CALL_RULES,
    {
      id: "mastra/openai-ref-broken",
      cause: "ref-into-properties",
      harm: "model-misled",
      title: "A `$ref` loses its target",
      summary:
        "A `$ref` that points into an optional property is left as it is, though that property has moved into an `anyOf`.",
      advice: "Move the target into `$defs`, or write it in place of the `$ref`.",
      examples: {
        flags: input(object({ from: POINT, x: { $ref: "#/properties/from/properties/x" } })),
        passes: input(object({ from: POINT, x: NUMBER })),
      },
      tool: reportLostTargets,
    },
  ],
};
