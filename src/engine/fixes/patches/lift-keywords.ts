import { valueAt } from "../../json/pointer.ts";
import { filterKeys, isObject, jsonEqual, omit } from "../../json/value.ts";
import { KEYWORDS } from "../../schema/keywords.ts";
import { isSchema } from "../../schema/walk.ts";
import { codeList } from "../../text.ts";
import type { Patch } from "../patch.ts";

export const liftKeywords: Patch = {
  summary: "Moves a keyword that was written inside `properties`, such as `required`, up to the object.",
  effects: ["narrows"],
  siteFor: (pointer, root) =>
    isSchema(valueAt(root, pointer)) ? pointer : pointer.replace(/\/properties(\/[^/]+)?$/, ""),
  propose({ node }) {
    const { properties } = node;
    if (!isObject(properties)) return undefined;
    // A property may be named like a keyword, but then its value is a schema.
    const stray = filterKeys(properties, (name) => KEYWORDS.has(name) && !isSchema(properties[name]));
    const names = Object.keys(stray);
    const clashes = (name: string): boolean => name in node && !jsonEqual(node[name], stray[name]);
    if (names.length === 0 || names.some(clashes)) return undefined;
    return {
      title: `Move ${codeList(names)} out of \`properties\``,
      explanation: "There it was read as a property with an invalid schema. Now it applies to the object.",
      node: { ...node, properties: omit(properties, ...names), ...stray },
    };
  },
};
