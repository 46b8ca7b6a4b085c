import { definitionsOf, unusedDefinitions, withoutDefinitions } from "../../schema/definitions.ts";
import { danglingReferences } from "../../schema/meta-schemas.ts";
import { code, count } from "../../text.ts";
import type { Patch } from "../patch.ts";

export const dropUnusedDefinitions: Patch = {
  summary: "Removes the definitions that no `$ref` leads to, unless a `$ref` has no target.",
  effects: ["keeps"],
  siteFor: () => "",
  propose({ root, refs }) {
    const unused = unusedDefinitions(root);
    if (unused.length === 0) return undefined;
    if (danglingReferences(refs).length > 0)
      return "A `$ref` with no target may be meant for one of these definitions. Correct it first.";
    return {
      title: `Remove ${count(unused.length, "unused definition")}`,
      explanation: "No `$ref` of this schema uses them, but they are sent to the model with every request.",
      node: withoutDefinitions(root, unused),
      keepsRefTargets: true,
    };
  },
};

const nameIn = (ref: string): string => ref.slice(ref.lastIndexOf("/") + 1).toLowerCase();

export const redirectRef: Patch = {
  summary: "Points a `$ref` with no target at the only definition of its name.",
  effects: ["narrows"],
  propose({ node, root, refs }) {
    const { $ref } = node;
    if (typeof $ref !== "string" || refs.resolve(node)) return undefined;
    const [target, other] = definitionsOf(root).filter((pointer) => nameIn(pointer) === nameIn($ref));
    if (!target || other) return undefined;
    return {
      title: `Refer to ${code(`#${target}`)}`,
      explanation: "That definition has the same name. Values must then match it.",
      node: { ...node, $ref: `#${target}` },
    };
  },
};
