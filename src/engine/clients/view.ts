import type { Tool } from "../catalog/types.ts";
import { isObject, type Json, type JsonObject, setOwn } from "../json/value.ts";
import { forEachSubschema, type Schema } from "../schema/walk.ts";
import type { ClientId } from "./ids.ts";
import { PROFILES } from "./profiles.ts";
import { bytesOf } from "./published.ts";
import type { Rule } from "./rule.ts";
import type { ModelView } from "./types.ts";
import { ViewDraft } from "./view-draft.ts";

/** A published tool as one client hands it to the model. Parts that no rule changed are shared, not copied. */
export function viewTool(client: ClientId, published: Tool, serverName: string): ModelView {
  const { rules, enters, budget = null } = PROFILES[client];
  const view = new ViewDraft(client, published, serverName);
  let schema: JsonObject | null = published.inputSchema;
  let walkers: Rule[] = [];
  for (const rule of rules) {
    if (rule.enter || rule.leave || rule.boolean) walkers.push(rule);
    if (!rule.tool || !schema) continue;
    const walked = walk(schema, walkers, enters, view);
    walkers = [];
    view.rule = rule;
    const result: JsonObject | null | undefined = rule.tool(walked, view);
    schema = result === undefined ? walked : result;
  }
  schema &&= walk(schema, walkers, enters, view);

  const { blockedBy, firings } = view;
  if (blockedBy) return { client, sentName: null, schema: null, blockedBy, firings, bytes: 0, budget };
  return {
    client,
    sentName: view.name,
    schema,
    blockedBy,
    firings,
    // Measuring serialises the whole schema, and a check never asks.
    get bytes() {
      return schema ? bytesOf(schema) : 0;
    },
    budget,
  };
}

function walk(
  root: JsonObject,
  rules: readonly Rule[],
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
    for (view.rule of entering) node = view.rule.enter?.(node, view) ?? node;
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
    for (view.rule of leaving) node = view.rule.leave?.(node, view) ?? node;
    return node;
  };
  return visit(root, "") as JsonObject;
}
