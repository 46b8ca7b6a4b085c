/** The parts that the rules of several agents and frameworks share. Each rule adds its own id and evidence. */
import { isObject, type JsonObject, omit } from "../json/value.ts";
import { BARE_ROOT } from "../rules/common-examples.ts";
import { refsOf } from "../schema/refs.ts";
import { propertiesOf, requiredOf } from "../schema/walk.ts";
import { codeList } from "../text.ts";
import type { ViewDraft } from "./drafts.ts";
import { hasNoProperties, hidesBranchProperties, isUnconstrained } from "./keywords.ts";
import { type ClientRule, HARMLESS, type RulePart } from "./stage.ts";

export const NAME_PREFIXED = { ...HARMLESS, title: "The name is prefixed" };

export const KEYWORDS_DROPPED = {
  cause: "dropped-keyword",
  harm: "model-told-less",
  title: "Keywords are dropped",
} satisfies RulePart;

export const ROOT_PROPERTIES_ADDED = {
  ...HARMLESS,
  title: "The root gets `properties`",
  examples: BARE_ROOT,
  tool(schema, view) {
    if (schema.properties) return undefined;
    view.note("adds empty `properties` to the root");
    return { ...schema, properties: {} };
  },
} satisfies RulePart;

export const ROOT_CLOSED = {
  cause: "open-root",
  harm: "model-misled",
  tool(schema, view) {
    const { additionalProperties: others, properties = {} } = schema;
    if (others === false && schema.properties) return undefined;
    if ((isObject(others) && !isUnconstrained(others)) || hidesBranchProperties(schema))
      view.report("closes the root, which forbids arguments that this tool takes");
    else view.note("closes the root with `additionalProperties: false`");
    return { ...schema, properties, additionalProperties: false };
  },
} satisfies RulePart;

export const REQUIRED_PRUNED = {
  cause: "undeclared-required",
  harm: "model-misled",
  title: "A name in `required` that `properties` lacks is dropped",
  enter(node, view) {
    if (node.type !== "object" || !isObject(node.properties) || !node.required) return undefined;
    const isDeclared = (name: string): boolean => Object.hasOwn(propertiesOf(node), name);
    const absent = requiredOf(node).filter((name) => !isDeclared(name));
    if (absent.length === 0) return undefined;
    view.report((at) => `does not tell the model that ${at} requires ${codeList(absent)}`);
    return { ...node, required: requiredOf(node).filter(isDeclared) };
  },
} satisfies RulePart;

/** Reports each `$ref` whose target the earlier rules of the stage have moved. */
export function reportLostTargets(schema: JsonObject, view: ViewDraft): undefined {
  const broken = refsOf(view.tool.inputSchema).dangling();
  const before = new Set(broken.map(({ ref }) => ref));
  for (const { ref, pointer } of refsOf(schema).dangling()) {
    if (before.has(ref)) continue;
    view.report((at) => `moves the target of the \`$ref\` of ${at}, which then has no target`, { pointer });
  }
}

/** For a client that sends no parameters if the root has no properties. Losing `ignored` keywords is harmless. */
export function parametersDropped(...ignored: string[]): Omit<ClientRule, "id" | "title"> {
  return {
    cause: "root-union",
    harm: "model-misled",
    tool(schema, view) {
      if (schema.type !== "object" || !hasNoProperties(schema)) return undefined;
      const hasMore = !isUnconstrained(omit(schema, "type", "properties", "required", ...ignored));
      const clause = "shows this tool with no parameters, because its root has no `properties`";
      view.report(clause, { harm: hasMore ? "model-misled" : "none" });
      return null;
    },
  };
}
