import { asObject } from "../../schema/walk.ts";
import type { Patch } from "../patch.ts";

export const booleanSchema: Patch = {
  summary: "Writes `true` as `{}`, and `false` as `not: {}`.",
  effects: ["keeps"],
  propose(site) {
    if (typeof site.node !== "boolean") return undefined;
    return {
      title: site.node ? "Write `true` as `{}`" : "Write `false` as `not: {}`",
      effect: "keeps",
      explanation: "Both forms mean the same, and more clients can read an object.",
      node: asObject(site.node),
    };
  },
};
