import type { SchemaStage } from "../../case/case.ts";
import { loadCatalog } from "../../engine/catalog/load.ts";
import { CatalogError, type Exchange } from "../../engine/catalog/types.ts";
import type { ClientId } from "../../engine/clients/ids.ts";
import type { Blocker, ModelView } from "../../engine/clients/types.ts";
import type { ConversionFailure } from "../../engine/hosts/converters/failure.ts";
import { type Digits, digitsBelow } from "../../engine/json/digits.ts";
import type { JsonObject } from "../../engine/json/value.ts";
import { runCall } from "../../engine/pipeline/call.ts";
import { schemaDigits } from "../../engine/pipeline/exact.ts";
import { type WithSubject, withSubject } from "../../engine/pipeline/subject.ts";
import { documentedCalls } from "../../engine/samples/documented.ts";
import { Merger } from "../../engine/schema/merge/merger.ts";
import type { ToZodWarning } from "../../engine/to-zod/options.ts";
import { fromEntry, summarize } from "../entries.ts";
import type { CatalogSummary, Parsed, ToolEntry, WorkerPayload } from "../messages.ts";
import { parsePayload } from "../payload.ts";
import { prepare } from "../setup.ts";

export async function read(text: string): Promise<Parsed<CatalogSummary>> {
  try {
    return { ok: true, value: summarize(await loadCatalog(text)) };
  } catch (error) {
    if (!(error instanceof CatalogError)) throw error;
    return { ok: false, problem: { message: error.message, position: error.position } };
  }
}

export interface Inspection {
  source: JsonObject;
  /** Null, like `view`, when the conversion failed. */
  published: JsonObject | null;
  view: ModelView | null;
  /** The input schema at each stage that it reaches. */
  byStage: Partial<Record<SchemaStage, JsonObject | null>>;
  failure: ConversionFailure | null;
  notes: ToZodWarning[];
  /** Null for a tool with no output schema. `published` is null where it was not converted, or the SDK left it out. */
  output: Pick<Inspection, "source" | "published" | "failure" | "digits"> | null;
  /** For each stage's schema, the exact digits of numbers that are too large for a JavaScript number. */
  digits: Partial<Record<SchemaStage, Digits>>;
}

export async function inspect(params: WorkerPayload & { client: ClientId }): Promise<Inspection> {
  const prepared = await prepare(params);
  const { tool, hosted, failure } = prepared;
  const routed = await prepared.routedToolFor(params.client);
  const [source, published] = [tool.inputSchema, hosted?.published.inputSchema ?? null];
  const byStage: Inspection["byStage"] = { source, published };
  const digits: Inspection["digits"] = {
    source: digitsBelow(tool.digits, "/inputSchema"),
    published: schemaDigits(prepared),
    model: schemaDigits(prepared, routed),
  };
  for (const [index, { stage, view }] of routed?.steps.entries() ?? []) {
    if (!routed || stage.id === routed.view.blockedBy?.stage) break;
    byStage[stage.id] = view.to.inputSchema;
    digits[stage.id] = schemaDigits(prepared, { ...routed, steps: routed.steps.slice(0, index + 1) });
  }
  if (routed && !routed.view.blockedBy) byStage.model = routed.view.schema ?? {};
  return {
    source,
    published,
    view: routed?.view ?? null,
    byStage,
    failure,
    notes: hosted?.notes ?? [],
    output: tool.outputSchema
      ? {
          source: tool.outputSchema,
          published: hosted?.published.outputSchema ?? null,
          failure: hosted?.outputFailure ?? null,
          digits: { source: digitsBelow(tool.digits, "/outputSchema") },
        }
      : null,
    digits,
  };
}

/** The first sample call to show for a tool. The generator is large, so it loads only if no call is documented. */
export async function start(entry: ToolEntry): Promise<JsonObject> {
  const tool = fromEntry(entry);
  const [documented] = documentedCalls(tool, new Merger(tool.inputSchema).root);
  return documented ?? (await import("../../engine/samples/starting.ts")).startingSample(tool);
}

/** The text of a call or a result, and the clients to send it through. */
export type PayloadRequest = WorkerPayload & {
  kind: "call" | "result";
  payload: string;
  clients: ClientId[];
  blockers: Blocker[];
  /** The tool's exchanges in a log that ended in an error. */
  failures?: Exchange[];
};

export async function send(params: PayloadRequest): Promise<Parsed<WithSubject[]>> {
  const parsed = parsePayload(params.payload, params.kind);
  if (!parsed.ok) return parsed;
  const run = params.kind === "call" ? runCall : (await import("../../engine/pipeline/result.ts")).runResult;
  const prepared = await prepare(params);
  const { failures } = params;
  const log = failures && (await import("../../engine/pipeline/recorded.ts"));
  const verdicts: WithSubject[] = [];
  for (const client of params.clients) {
    const blocker = params.blockers.find((each) => each.client === client);
    const verdict = await run(prepared, client, parsed.value.value, blocker, parsed.value.digits ?? {});
    verdicts.push(withSubject(prepared, log?.asRecorded(prepared, verdict, failures) ?? verdict, blocker));
  }
  return { ok: true, value: verdicts };
}
