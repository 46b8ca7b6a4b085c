import { isObject, type Json, type JsonObject, setOwn } from "../json/value.ts";
import { forEachSubschema, type Schema } from "../schema/walk.ts";
import type { ClientRule } from "./rule.ts";
import { type LoadedStage, rulesFor } from "./stage.ts";
import type { StagedTool, StageView } from "./types.ts";
import { ViewDraft } from "./view-draft.ts";

const NO_PARAMETERS: JsonObject = { type: "object", properties: {} };

/** One tool through one stage. Parts that no rule changed are shared, not copied. */
export function viewStage(stage: LoadedStage, from: StagedTool, serverName: string): StageView {
  const view = new ViewDraft(stage, from, serverName);
  let schema: JsonObject | null = from.inputSchema;
  let walkers: ClientRule[] = [];
  for (const rule of rulesFor(stage, from)) {
    view.rule = rule;
    if (rule.name) view.rename(rule.name(view.name, serverName));
    if (rule.output && from.outputSchema) {
      view.inOutput = true;
      rule.output(from.outputSchema, view);
      view.inOutput = false;
    }
    if (rule.enter || rule.leave || rule.boolean) walkers.push(rule);
    if (!rule.tool || !schema) continue;
    const walked = walk(schema, walkers, stage.enters, view);
    walkers = [];
    view.rule = rule;
    const result: JsonObject | null | undefined = rule.tool(walked, view);
    schema = result === undefined ? walked : result;
  }
  schema &&= walk(schema, walkers, stage.enters, view);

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
  return { from, to, firings, blocks, moved };
}

function walk(
  root: JsonObject,
  rules: readonly ClientRule[],
  enters: ReadonlySet<string> | undefined,
  view: ViewDraft,
): JsonObject {
  if (rules.length === 0) return root;
  const entering = rules.filter((rule) => rule.enter);
  const leaving = rules.filter((rule) => rule.leave);
  const replacing = rules.find((rule) => rule.boolean);

  const visit = (schema: Schema, keyword: string): Schema => {
    view.keyword = keyword;
    if (!isObject(schema)) {
      if (!replacing) return schema;
      view.rule = replacing;
      return replacing.boolean?.(view) ?? schema;
    }
    let node = schema;
    for (const rule of entering) {
      view.rule = rule;
      node = rule.enter?.(node, view) ?? node;
    }
    const entered = node;
    forEachSubschema(entered, (child, step) => {
      const [holder, key] = step as [string, (string | number)?];
      if (enters && !enters.has(holder)) return;
      view.path.push(...step);
      const result = visit(child, holder);
      view.path.length -= step.length;
      if (result === child) return;
      if (node === entered) node = { ...entered };
      if (key === undefined) {
        node[holder] = result;
        return;
      }
      const members = entered[holder] as JsonObject | Json[];
      if (node[holder] === members) node[holder] = Array.isArray(members) ? [...members] : { ...members };
      setOwn(node[holder] as JsonObject, String(key), result);
    });
    view.keyword = keyword;
    for (const rule of leaving) {
      view.rule = rule;
      node = rule.leave?.(node, view) ?? node;
    }
    return node;
  };
  return visit(root, "") as JsonObject;
}
