import type { Tool } from "../catalog/types.ts";
import { takesAll } from "./blockers.ts";
import { DEFAULT_SERVER_NAME } from "./ids.ts";
import { bytesOf, nearestSubschema, originOf } from "./published.ts";
import type { LoadedStage, Route } from "./stage.ts";
import type { Firing, ModelView, SentTool, StagedTool, StageView } from "./types.ts";
import { viewStage } from "./view.ts";

export interface Step {
  stage: LoadedStage;
  view: StageView;
}

/** A published tool taken along a route, ready for calls and results. */
export interface RoutedTool {
  /** They end at a stage that drops the tool. */
  steps: Step[];
  view: ModelView;
}

/** Routes that hand a stage the same tool share its work. */
const known = new WeakMap<StagedTool, Map<string, StageView>>();

function viewOnce(stage: LoadedStage, tool: StagedTool, serverName: string, isAlone: boolean): StageView {
  const views = known.get(tool) ?? new Map<string, StageView>();
  const key = `${stage.id} ${isAlone && "aloneRules" in stage} ${serverName}`;
  const view = views.get(key) ?? viewStage(stage, tool, serverName);
  known.set(tool, views.set(key, view));
  return view;
}

export function routeTool(route: Route, published: Tool, serverName = DEFAULT_SERVER_NAME): RoutedTool {
  const steps: Step[] = [];
  const firings: Firing[] = [];
  let tool: StagedTool = published;
  let sent: StagedTool | null = published;
  let blockedBy: Firing | null = null;
  for (const [index, stage] of route.stages.entries()) {
    const view = viewOnce(stage, tool, serverName, route.stages.length === 1);
    for (const firing of view.firings) {
      const isBlock = view.blocks.includes(firing);
      if (isBlock && isRecovered(firing, route.stages.slice(index + 1))) continue;
      const traced = traceBack(firing, steps);
      firings.push(traced);
      if (isBlock) blockedBy ??= traced;
    }
    steps.push({ stage, view });
    tool = view.to;
    if (stage.kind !== "provider") sent = blockedBy ? null : tool;
    // After a wider loss the later stages still run, so that one fault does not hide the next.
    if (view.blocks[0] && !takesAll(view.blocks[0])) break;
  }

  const schema = blockedBy || tool.parameterless ? null : tool.inputSchema;
  const view: ModelView = {
    client: route.id,
    stages: route.stages.map(({ id, label, kind, version }) => ({ id, label, kind, version })),
    sent: sent && asSent(sent),
    sentName: blockedBy ? null : tool.name,
    schema,
    blockedBy,
    firings: firings.filter(({ schema }) => !schema),
    outputFirings: firings.filter(({ schema }) => schema),
    // Measuring serialises the whole schema, and a check never asks.
    get bytes() {
      return schema ? bytesOf(schema) : 0;
    },
    budget: route.stages.find(({ budget }) => budget)?.budget ?? null,
  };
  return { steps, view };
}

function isRecovered(block: Firing, later: readonly LoadedStage[]): boolean {
  return later.some(({ rules }) => rules.some((rule) => rule.recovers?.(block)));
}

function asSent({ name, description, inputSchema, parameterless, strict = false }: StagedTool): SentTool {
  return { name, description, schema: parameterless ? null : inputSchema, strict };
}

/** A stage's firing with its pointer taken back through the stages before it, to the published schema. */
export function traceBack(firing: Firing, earlier: readonly Step[]): Firing {
  if (firing.schema === "output") return firing;
  const pointer = earlier.reduceRight(
    (at, { view: { from, to, moved } }) =>
      from.inputSchema === to.inputSchema ? at : nearestSubschema(from.inputSchema, originOf(at, moved)),
    firing.pointer,
  );
  return pointer === firing.pointer ? firing : { ...firing, pointer };
}
