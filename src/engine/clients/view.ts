import { memoize } from "../cache/memoize.ts";
import type { Path } from "../json/pointer.ts";
import { isObject, type Json, type JsonObject, setOwn } from "../json/value.ts";
import { isPlainScalar } from "../schema/basic.ts";
import { forEachSubschema, type Schema } from "../schema/walk.ts";
import { ViewDraft } from "./drafts.ts";
import { type ClientRule, type LoadedStage, rulesFor } from "./stage.ts";
import type { StagedTool, StageView } from "./types.ts";

const NO_PARAMETERS: JsonObject = { type: "object", properties: {} };

/** Runs hooks on a tool, and returns the schema that they leave. Null means that the tool has no parameters. */
type Pass = (schema: JsonObject | null, view: ViewDraft, stage: LoadedStage) => JsonObject | null;

/** Applies one stage's rules to one tool. Subschemas that no rule changed are shared, not copied. */
export function applyStage(stage: LoadedStage, from: StagedTool, serverName: string): StageView {
  const view = new ViewDraft(stage, from, serverName);
  const schema = passesOf(rulesFor(stage, from)).reduce<JsonObject | null>(
    (current, pass) => (view.isWithheld ? current : pass(current, view, stage)),
    from.inputSchema,
  );
  const { name, description, strict, firings, blocks, moved } = view;
  const isSame =
    schema === from.inputSchema &&
    name === from.name &&
    description === from.description &&
    strict === (from.strict ?? false);
  const parameterless = from.parameterless || !schema;
  const to = isSame
    ? from
    : { ...from, name, description, strict, parameterless, inputSchema: schema ?? NO_PARAMETERS };
  return { from, to, serverName, firings, blocks, moved };
}

/** A stage's hooks in the order in which they run. Rules with no `tool` hook between them share one walk. */
const passesOf = memoize((rules: readonly ClientRule[]): Pass[] => {
  const passes: Pass[] = [];
  const walking: ClientRule[] = [];
  const addWalk = (): void => {
    if (walking.length > 0) passes.push(walkPass(walking.splice(0)));
  };
  for (const rule of rules) {
    const { name, output, tool } = rule;
    if (name || output) {
      passes.push((schema, view) => {
        view.rule = rule;
        if (name) view.rename(name(view.name, view.serverName));
        view.inOutputSchema = true;
        if (view.tool.outputSchema) output?.(view.tool.outputSchema, view);
        view.inOutputSchema = false;
        return schema;
      });
    }
    if (rule.enter || rule.leave || rule.boolean) walking.push(rule);
    if (!tool) continue;
    addWalk();
    passes.push((schema, view) => {
      view.rule = rule;
      const result = schema && tool(schema, view);
      return result === undefined ? schema : result;
    });
  }
  addWalk();
  return passes;
});

/** Combines the `enter` or `leave` hooks of the rules. Each hook gets the result of the previous one. */
function chain(
  rules: ClientRule[],
  name: "enter" | "leave",
): (node: JsonObject, view: ViewDraft) => JsonObject {
  const owners = rules.filter((rule) => rule[name]);
  const hooks = owners.map((rule) => rule[name]);
  return (start, view) => {
    let node = start;
    // This runs for every rule at every subschema, where an iterator would cost more than most hooks.
    for (let index = 0; index < hooks.length; index++) {
      view.rule = owners[index] as ClientRule;
      node = hooks[index]?.(node, view) ?? node;
    }
    return node;
  };
}

function walkPass(rules: ClientRule[]): Pass {
  const enter = chain(rules, "enter");
  const leave = chain(rules, "leave");
  const replacing = rules.find((rule) => rule.boolean);
  const skipsPlain = !rules.some((rule) => rule.visitsPlainScalars);

  const visit = (schema: Schema, keyword: string, view: ViewDraft, stage: LoadedStage): Schema => {
    view.keyword = keyword;
    if (!isObject(schema)) {
      if (!replacing) return schema;
      view.rule = replacing;
      return replacing.boolean?.(view, schema) ?? schema;
    }
    const entered = enter(schema, view);
    let node = entered;
    forEachSubschema(entered, (child, step) => {
      const childKeyword = step[0] as string;
      if ((skipsPlain && isPlainScalar(child)) || stage.enters?.has(childKeyword) === false) return;
      view.path.push(childKeyword);
      if (step.length > 1) view.path.push(step[1] as string | number);
      const result = visit(child, childKeyword, view, stage);
      view.path.pop();
      if (step.length > 1) view.path.pop();
      if (result !== child) node = withChild(entered, node, step, result);
    });
    view.keyword = keyword;
    return leave(node, view);
  };
  return (root, view, stage) => root && (visit(root, "", view, stage) as JsonObject);
}

/** Replaces a subschema in `node`. Whatever `node` still shares with `original` is copied first. */
function withChild(original: JsonObject, node: JsonObject, step: Path, child: Schema): JsonObject {
  const copy = node === original ? { ...original } : node;
  const keyword = step[0] as string;
  if (step.length === 1) {
    copy[keyword] = child;
    return copy;
  }
  const members = original[keyword] as JsonObject | Json[];
  if (copy[keyword] === members) copy[keyword] = Array.isArray(members) ? members.slice() : { ...members };
  setOwn(copy[keyword] as JsonObject, String(step[1]), child);
  return copy;
}
