import { asObject } from "../../schema/walk.ts";
import { type Patch, replaceNode } from "../patch.ts";

export const booleanSchema: Patch = {
  id: "boolean-schema",
  propose(site) {
    if (typeof site.node !== "boolean") return undefined;
    return {
      title: site.node ? "Write `true` as `{}`" : "Write `false` as `not: {}`",
      effect: "keeps",
      explanation: "Both spellings mean the same, and more clients can read an object.",
      schema: replaceNode(site, asObject(site.node)),
    };
  },
};
