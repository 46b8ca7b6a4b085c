import { memoize } from "../../../cache/memoize.ts";
import { joinPointer } from "../../../json/pointer.ts";
import { isObject, type Json, type JsonObject } from "../../../json/value.ts";
import { args, NUMBER, STRING } from "../../../rules/examples.ts";
import { unusedDefinitions } from "../../../schema/definitions.ts";
import type { ViewDraft } from "../../drafts.ts";
import { hasType, keywordSet } from "../../keywords.ts";
import { type ClientRule, HARMLESS, type Stage } from "../../stage.ts";
import { changeItems } from "../../steps/sharing.ts";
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

type Reporter = Pick<ViewDraft, "report" | "note" | "keyword" | "path" | "tool">;

/** A rule that looks at one subschema alone, and so can be applied to it again. */
export interface NodeRule extends Omit<ClientRule, "enter" | "leave"> {
  enter?(node: JsonObject, view: Reporter): JsonObject | undefined;
  leave?(node: JsonObject, view: Reporter): JsonObject | undefined;
}

export function isObjectLike(node: JsonObject): boolean {
  return node.properties !== undefined || hasType(node, "object");
}

const unusedIn = memoize((schema: JsonObject) => new Set(unusedDefinitions(schema)));

/** False inside an unused definition, where a rewrite cannot mislead the model. */
export function isInUse({ path, tool }: Reporter): boolean {
  return !unusedIn(tool.inputSchema).has(joinPointer("", ...path.slice(0, 2)));
}

/** Discards reports. It is for Mastra's second pass over a branch, since the first pass already reported. */
const SILENT: Reporter = {
  keyword: "anyOf",
  path: [],
  tool: { name: "", inputSchema: {} },
  report: () => undefined,
  note: () => undefined,
};

/** Adds the second pass that Mastra makes over each branch of an `anyOf` to a provider's rules. */
export function withBranchesRevisited(provider: string, rules: NodeRule[]): NodeRule[] {
  const again = (branch: Json): Json => {
    let node = branch as JsonObject;
    for (const rule of all) node = rule.enter?.(node, SILENT) ?? node;
    for (const rule of all) node = rule.leave?.(node, SILENT) ?? node;
    return node;
  };
  const revisit: NodeRule = {
    id: `mastra/${provider}-branches-revisited`,
    ...HARMLESS,
    title: "Branches are rewritten twice",
    summary:
      "Each branch of an `anyOf` is rewritten once more for every `anyOf` directly around it. Boolean branches are dropped.",
    examples: args({ anyOf: [STRING, NUMBER, false] }, STRING),
    leave(node, view) {
      const { anyOf: given } = node;
      if (!Array.isArray(given)) return undefined;
      const anyOf = changeItems(given.every(isObject) ? given : given.filter(isObject), again);
      if (anyOf === given) return undefined;
      view.note((at) => `rewrites the branches of ${at} a second time`);
      return { ...node, anyOf };
    },
  };
  const all = [...rules.filter(({ leave }) => !leave), revisit, ...rules.filter(({ leave }) => leave)];
  return all;
}
