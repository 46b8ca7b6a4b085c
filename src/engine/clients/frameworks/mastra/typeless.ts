import { joinPointer } from "../../../json/pointer.ts";
import { isObject, type Json, type JsonObject, omit } from "../../../json/value.ts";
import { STRINGS } from "../../../rules/common-examples.ts";
import { args, STRING } from "../../../rules/examples.ts";
import type { ViewDraft } from "../../drafts.ts";
import { isTypeless, isUnconstrained } from "../../keywords.ts";
import type { ClientRule } from "../../stage.ts";
import { changeItems, changeMembers } from "../../steps/sharing.ts";
import { seenIn } from "../packages.ts";

export const ALL_BUT_ARRAY = ["string", "number", "integer", "boolean", "object", "null"];

function typedProperty(property: Json, pointer: string, view: ViewDraft): Json {
  if (!isObject(property) || !isTypeless(property)) return withTypedProperties(property, pointer, view);
  if (property.items !== undefined || property.prefixItems !== undefined)
    view.report((at) => `tells the model that ${at} is anything but an array`, { pointer });
  else if (isUnconstrained(property))
    view.report((at) => `does not tell the model that ${at} may be an array`, {
      harm: "model-told-less",
      pointer,
    });
  else view.note((at) => `gives ${at} a list of types`, { pointer });
  return { ...omit(property, "items"), type: ALL_BUT_ARRAY };
}

/** Mastra looks for properties only below `properties` and `items`. */
function withTypedProperties(node: Json, pointer: string, view: ViewDraft): Json {
  if (!isObject(node) || (!node.properties && !node.items)) return node;
  return changeMembers(node, (value, keyword) => {
    if (keyword === "properties" && isObject(value))
      return changeMembers(value, (one, name) =>
        typedProperty(one, joinPointer(pointer, keyword, name), view),
      );
    if (keyword !== "items") return value;
    return Array.isArray(value)
      ? changeItems(value, (item, index) => withTypedProperties(item, `${pointer}/items/${index}`, view))
      : withTypedProperties(value, `${pointer}/items`, view);
  });
}

export const typelessTyped: ClientRule = {
  id: "mastra/typeless-never-array",
  cause: "untyped",
  harm: "model-misled",
  title: "A property with no `type` cannot be an array",
  summary:
    "A property with no `type`, `$ref` or combinator is given every type but `array`, and loses its `items`.",
  evidence: seenIn("@mastra/core"),
  examples: args({ items: STRING }, STRINGS),
  tool: (schema, view) => withTypedProperties(schema, "", view) as JsonObject,
};
