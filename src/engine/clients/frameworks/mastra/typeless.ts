import { joinPointer } from "../../../json/pointer.ts";
import { isObject, type Json, type JsonObject, omit } from "../../../json/value.ts";
import { STRINGS } from "../../../rules/common-examples.ts";
import { args, STRING } from "../../../rules/examples.ts";
import { COMBINATORS } from "../../../schema/walk.ts";
import { isUnconstrained } from "../../keywords.ts";
import { type ClientRule, hasAny } from "../../rule.ts";
import type { ViewDraft } from "../../view-draft.ts";
import { seenIn } from "../packages.ts";
import { changeItems, changeMembers } from "../sharing.ts";

export const ALL_BUT_ARRAY = ["string", "number", "integer", "boolean", "object", "null"];
const TYPING = ["type", "$ref", ...COMBINATORS];

function reportTyped(property: JsonObject, pointer: string, view: ViewDraft): void {
  if (property.items !== undefined || property.prefixItems !== undefined)
    view.rewrote("model-misled", (at) => `tells the model that ${at} is anything but an array`, pointer);
  else if (isUnconstrained(property))
    view.rewrote("model-told-less", (at) => `does not tell the model that ${at} may be an array`, pointer);
  else view.rewrote("none", (at) => `gives ${at} a list of types`, pointer);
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
  tool(schema, view) {
    const path: (string | number)[] = [];
    const at = <T>(key: string | number, run: () => T): T => {
      path.push(key);
      const result = run();
      path.pop();
      return result;
    };
    const property = (node: Json, name: string): Json =>
      at(name, () => {
        if (!isObject(node) || hasAny(node, TYPING)) return within(node);
        reportTyped(node, joinPointer("", ...path), view);
        return { ...omit(node, "items"), type: ALL_BUT_ARRAY };
      });
    const within = (node: Json): Json => {
      if (!isObject(node) || (!node.properties && !node.items)) return node;
      return changeMembers(node, (value, keyword) => {
        if (keyword === "properties" && isObject(value))
          return at(keyword, () => changeMembers(value, property));
        if (keyword !== "items") return value;
        return at(keyword, () =>
          Array.isArray(value)
            ? changeItems(value, (item, index) => at(index, () => within(item)))
            : within(value),
        );
      });
    };
    return within(schema) as JsonObject;
  },
};
