import { memoize } from "../../../cache/memoize.ts";
import { joinPointer } from "../../../json/pointer.ts";
import { isObject, type Json, type JsonObject, listOf } from "../../../json/value.ts";
import { args, NUMBER, STRING } from "../../../rules/examples.ts";
import { unusedDefinitions } from "../../../schema/definitions.ts";
import { ViewDraft } from "../../drafts.ts";
import { hasType, isNullBranch, keywordSet } from "../../keywords.ts";
import { type ClientRule, HARMLESS, type Stage } from "../../stage.ts";
import { changeItems } from "../../steps/sharing.ts";
import type { StageInfo } from "../../types.ts";
import { framework } from "../packages.ts";

/** The keywords whose subschemas Mastra visits. They are those of draft-07, so `prefixItems` is not among them. */
const VISITED_KEYWORDS = keywordSet(
  "properties patternProperties additionalProperties propertyNames dependencies items additionalItems contains " +
    "allOf anyOf oneOf not if then else definitions $defs",
);

/** What Mastra's stages for Anthropic, Google and OpenAI have in common. One package rewrites their schemas. */
export const COMPAT_STAGE: Omit<Stage, "label" | "about" | "rules"> = {
  ...framework("@mastra/schema-compat"),
  enters: VISITED_KEYWORDS,
};

export function isObjectLike(node: JsonObject): boolean {
  return node.properties !== undefined || hasType(node, "object");
}

export function nonNullBranches({ anyOf }: JsonObject): JsonObject[] {
  return listOf(anyOf).filter((branch): branch is JsonObject => isObject(branch) && !isNullBranch(branch));
}

const unusedIn = memoize((schema: JsonObject) => new Set(unusedDefinitions(schema)));

/** False inside an unused definition, where a rewrite cannot mislead the model. */
export function isInUse({ path, tool }: ViewDraft): boolean {
  return !unusedIn(tool.inputSchema).has(joinPointer("", ...path.slice(0, 2)));
}

/** Discards reports. It is for Mastra's second pass over a branch, since the first pass already reported. */
class SilentView extends ViewDraft {
  override keyword = "anyOf";
  override report(): undefined {}
}

const silentView = memoize((stage: StageInfo) => new SilentView(stage, { name: "", inputSchema: {} }, ""));

/** Adds the second pass that Mastra makes over each branch of an `anyOf` to rules that each read one subschema. */
export function withBranchesRevisited(provider: string, rules: ClientRule[]): ClientRule[] {
  const again = (branch: Json, view: ViewDraft): Json => {
    let node = branch as JsonObject;
    for (const rule of all) node = rule.enter?.(node, view) ?? node;
    for (const rule of all) node = rule.leave?.(node, view) ?? node;
    return node;
  };
  const revisit: ClientRule = {
    id: `mastra/${provider}-branches-revisited`,
    ...HARMLESS,
    title: "Branches are rewritten twice",
    summary:
      "Each branch of an `anyOf` is rewritten once more for every `anyOf` directly around it. Boolean branches are dropped.",
    examples: args({ anyOf: [STRING, NUMBER, false] }, STRING),
    leave(node, view) {
      const { anyOf: given } = node;
      if (!Array.isArray(given)) return undefined;
      const branches = given.every(isObject) ? given : given.filter(isObject);
      const anyOf = changeItems(branches, (branch) => again(branch, silentView(view.stage)));
      if (anyOf === given) return undefined;
      view.note((at) => `rewrites the branches of ${at} a second time`);
      return { ...node, anyOf };
    },
  };
  const all = [...rules.filter(({ leave }) => !leave), revisit, ...rules.filter(({ leave }) => leave)];
  return all;
}
