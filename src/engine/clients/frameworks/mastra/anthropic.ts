import { isObject, type Json, type JsonObject, listOf, omit } from "../../../json/value.ts";
import { groupBy, uniqueBy } from "../../../lists.ts";
import { POINT, ROOT_UNION } from "../../../rules/common-examples.ts";
import { input, NUMBER, object } from "../../../rules/examples.ts";
import { propertiesOf } from "../../../schema/walk.ts";
import { codeList } from "../../../text.ts";
import { requiredByAll } from "../../keywords.ts";
import type { ClientRule, Stage } from "../../stage.ts";
import { anthropicBareArray } from "./call-walk.ts";
import { limitsDescribed } from "./limits.ts";
import { COMPAT_STAGE, withBranchesRevisited } from "./node-rule.ts";
import { allOfMerged, objectsClosed, requiredEmptied } from "./objects.ts";
import { typelessTyped } from "./typeless.ts";

/** The properties of all branches. One that differs between branches becomes an `anyOf`. */
function propertiesAcross(branches: Json[]): JsonObject {
  const entries = branches.flatMap((branch) => Object.entries(propertiesOf(branch)));
  return Object.fromEntries(
    [...groupBy(entries, ([name]) => name)].map(([name, group]) => {
      const anyOf = uniqueBy(group, (entry) => JSON.stringify(entry)).map(([, schema]) => schema);
      return [name, anyOf.length === 1 ? (anyOf[0] as Json) : { anyOf }];
    }),
  );
}

const rootFlattened: ClientRule = {
  id: "mastra/anthropic-root-flattened",
  cause: "root-union",
  harm: "model-misled",
  title: "A root union is flattened",
  summary:
    'A root union whose branches all have `type: "object"` becomes one object with the properties of all branches, in place of the root\'s own.',
  examples: { ...ROOT_UNION, flags: input(object({ page: NUMBER }, { anyOf: [POINT] })) },
  tool(schema, view) {
    const branches = listOf(schema.anyOf ?? schema.oneOf);
    if (branches.length === 0 || !branches.every((branch) => isObject(branch) && branch.type === "object"))
      return undefined;
    const properties = propertiesAcross(branches);
    const required = requiredByAll(branches);
    const lost = Object.keys(propertiesOf(schema)).filter((name) => !Object.hasOwn(properties, name));
    if (lost.length > 0) view.report(`flattens the root's union, and loses ${codeList(lost)} in doing so`);
    else
      view.report("flattens the root's union, which hides what arguments go together", {
        harm: "model-told-less",
      });
    return { ...omit(schema, "anyOf", "oneOf"), properties, required, additionalProperties: false };
  },
};

export const mastraAnthropic: Stage = {
  ...COMPAT_STAGE,
  label: "Mastra for Anthropic",
  about: "What Mastra does for a model with `claude` in its name.",
  rules: [
    ...withBranchesRevisited("anthropic", [allOfMerged, objectsClosed, requiredEmptied, limitsDescribed]),
    rootFlattened,
    typelessTyped,
    anthropicBareArray,
  ],
};
