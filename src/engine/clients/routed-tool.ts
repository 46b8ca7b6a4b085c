import { memoize } from "../cache/memoize.ts";
import type { Tool } from "../catalog/types.ts";
import { blocksAllTools } from "./blockers.ts";
import { DEFAULT_SERVER_NAME } from "./ids.ts";
import { nearestSubschema, originOf } from "./published.ts";
import type { ClientRule, LoadedStage, Route } from "./stage.ts";
import type { Firing, ModelView, SentTool, StagedTool, StageView } from "./types.ts";
import { applyStage } from "./view.ts";

export interface Step {
  stage: LoadedStage;
  view: StageView;
}

/** A published tool after all the stages of one client, ready for calls and results. */
export interface RoutedTool {
  /** One for each stage, up to the stage that drops the tool. */
  steps: Step[];
  view: ModelView;
}

/** Caches each stage's result for a tool, because several clients share a stage. */
const viewsOf = memoize((_tool: StagedTool) => new Map<LoadedStage, StageView>());

function cachedView(stage: LoadedStage, tool: StagedTool, serverName: string): StageView {
  const views = viewsOf(tool);
  let view = views.get(stage);
  if (view?.serverName !== serverName) {
    view = applyStage(stage, tool, serverName);
    views.set(stage, view);
  }
  return view;
}

const stageInfosOf = memoize(({ stages }: Route) =>
  stages.map(({ id, label, kind, version }) => ({ id, label, kind, version })),
);

export function routeTool(route: Route, published: Tool, serverName = DEFAULT_SERVER_NAME): RoutedTool {
  const first = routeOnce(route, published, serverName);
  const refusal = first.view.blockedBy;
  if (!refusal || !someRule(route.stages, (rule) => rule.retries?.(refusal))) return first;
  return routeOnce(route, { ...published, refusal }, serverName);
}

function routeOnce(route: Route, published: StagedTool, serverName: string): RoutedTool {
  const steps: Step[] = [];
  const firings: Firing[] = [];
  let tool: StagedTool = published;
  let sent: StagedTool | null = published;
  let blockedBy: Firing | null = null;
  for (const stage of route.stages) {
    const view = cachedView(stage, tool, serverName);
    for (const firing of view.firings) {
      const isBlock = view.blocks.includes(firing);
      if (isBlock && someRule(route.stages.slice(steps.length + 1), (rule) => rule.recovers?.(firing)))
        continue;
      const traced = traceBack(firing, steps);
      if (isBlock && route.setsAside?.(traced)) continue;
      firings.push(traced);
      if (isBlock) blockedBy ??= traced;
    }
    steps.push({ stage, view });
    tool = view.to;
    if (stage.kind !== "provider") sent = blockedBy ? null : tool;
    // When the whole server or request is lost, later stages still run, so that one error does not hide the next.
    if (view.blocks[0] && !blocksAllTools(view.blocks[0])) break;
  }

  const view: ModelView = {
    client: route.id,
    stages: stageInfosOf(route),
    sent: sent && asSent(sent),
    sentName: blockedBy ? null : tool.name,
    description: blockedBy ? null : (tool.description ?? null),
    schema: blockedBy || tool.parameterless ? null : tool.inputSchema,
    blockedBy,
    firings: firings.filter(({ schema }) => !schema),
    outputFirings: firings.filter(({ schema }) => schema),
    budget: route.stages.find(({ budget }) => budget)?.budget ?? null,
  };
  return { steps, view };
}

function someRule(stages: readonly LoadedStage[], test: (rule: ClientRule) => unknown): boolean {
  return stages.some(({ rules }) => rules.some(test));
}

function asSent({ name, description, inputSchema, parameterless, strict = false }: StagedTool): SentTool {
  return { name, description, schema: parameterless ? null : inputSchema, strict };
}

/** Maps a firing's pointer back through the earlier stages, to the published schema. */
export function traceBack(firing: Firing, earlier: readonly Step[]): Firing {
  if (firing.schema === "output" || firing.pointer === "") return firing;
  const pointer = earlier.reduceRight(
    (at, { view: { from, to, moved } }) =>
      from.inputSchema === to.inputSchema ? at : nearestSubschema(from.inputSchema, originOf(at, moved)),
    firing.pointer,
  );
  return pointer === firing.pointer ? firing : { ...firing, pointer };
}
