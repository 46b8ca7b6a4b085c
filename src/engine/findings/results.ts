/** Findings on a tool's output schema. Their `witness` is an example result, not a call. */

import { generatorOf } from "../catalog/generator.ts";
import type { ClientId } from "../clients/ids.ts";
import { nearestSubschema } from "../clients/published.ts";
import { outputSubschemaName } from "../clients/wording.ts";
import { diffSchemas } from "../diff/index.ts";
import type { Json, JsonObject } from "../json/value.ts";
import { checkOutput, runResult } from "../pipeline/result.ts";
import type { PreparedTool, ResultVerdict } from "../pipeline/types.ts";
import { POINT, POINT_REF, STRINGS } from "../rules/common-examples.ts";
import { closedObject, convertedBy, NUMBER, object, output, outputs, STRING } from "../rules/examples.ts";
import { defineRule } from "../rules/rule.ts";
import { PositionIndex } from "../samples/position-index.ts";
import { rootPosition } from "../samples/positions.ts";
import { broadCalls, callsAt, callsWithExtraKeys } from "../samples/probes.ts";
import { resultWith, startingResult } from "../samples/starting.ts";
import { pointersWhere } from "../schema/walk.ts";
import { code, sentence } from "../text.ts";
import { firingFinding } from "./clients.ts";
import { isHarmless } from "./conversion/differences.ts";
import { createFinding } from "./create.ts";
import { acrossVersions } from "./older-versions.ts";
import { milder } from "./order.ts";
import type { Finding } from "./types.ts";

/** Tries each value that the author's output schema allows, and returns the first result that is rejected. */
async function firstRejected(
  prepared: PreparedTool,
  client: ClientId,
  values: Json[],
): Promise<ResultVerdict | undefined> {
  for (const result of values.map(resultWith)) {
    if (checkOutput(prepared, result).error) continue;
    const verdict = await runResult(prepared, client, result);
    if (verdict.outcome === "blocked") return verdict;
  }
  return undefined;
}

/** A client's findings on the output schema. A rejection that no result shows is a warning, except by `spec`. */
async function clientFindings(prepared: PreparedTool, client: ClientId): Promise<Finding[]> {
  const { name, outputSchema = {} } = prepared.tool;
  const findings: Finding[] = [];
  const firings = (await prepared.routedToolFor(client))?.view.outputFirings ?? [];
  for (const firing of firings.filter(({ harm }) => harm !== "none")) {
    const pointer = nearestSubschema(outputSchema, firing.pointer);
    const verdict =
      firing.harm === "result-refused"
        ? await firstRejected(prepared, client, callsAt(new PositionIndex(outputSchema).near(pointer)))
        : await runResult(prepared, client, startingResult(prepared.tool));
    const finding = firingFinding(name, client, firing, { pointer });
    findings.push(
      verdict?.outcome === "blocked"
        ? { ...finding, witness: verdict.returned, outcome: verdict.outcome }
        : { ...finding, severity: milder(finding.severity, client === "spec" ? "error" : "warning") },
    );
  }
  return findings;
}

export async function outputFindings(
  prepared: PreparedTool,
  clients: readonly ClientId[],
): Promise<Finding[]> {
  const { tool, hosted } = prepared;
  if (!tool.outputSchema || !hosted) return [];
  const findings = await acrossVersions(prepared, clients, (client) => clientFindings(prepared, client));
  const converted =
    hosted.answer && !hosted.inside ? await conversionFindings(prepared, tool.outputSchema) : [];
  return [...findings, ...converted, ...closedObjects(tool.name, tool.outputSchema), ...datetimes(prepared)];
}

const outputLost = defineRule({
  id: "conversion/output-lost",
  cause: "output-converted",
  harm: "model-told-less",
  severity: "warning",
  title: "The output schema is not published",
  advice: "Make the output's root an object that the converter can read, or drop the output schema.",
  examples: { ...outputs(POINT_REF, POINT), converter: "faithful" },
});

const resultRejected = defineRule({
  id: "conversion/result-refused",
  cause: "output-converted",
  harm: "result-refused",
  title: "A valid result is rejected",
  advice: "Convert the output schema faithfully, and use `z.looseObject` where extra keys may come.",
  examples: convertedBy("loose-object", output(object({ value: { anyOf: [POINT, STRINGS] } }))),
});

const outputChanged = defineRule({
  id: "conversion/output-changed",
  cause: "output-converted",
  harm: "none",
  title: "The published output schema differs",
  advice: "Convert the output schema faithfully, if callers rely on it.",
  examples: convertedBy("opaque", output(closedObject({ value: POINT }))),
});

async function conversionFindings(prepared: PreparedTool, source: JsonObject): Promise<Finding[]> {
  const { tool, hosted, converter } = prepared;
  const at = { tool: tool.name, schema: "output" } as const;
  if (hosted?.outputFailure) {
    const { message, pointer } = hosted.outputFailure;
    const why = sentence(`${code(converter.id)} cannot convert the output schema: ${message}`);
    return [createFinding(outputLost, { ...at, pointer, message: why })];
  }
  const published = hosted?.published.outputSchema;
  const root = rootPosition(source);
  const values = [root.smallest() ?? {}, ...broadCalls(root)];
  const rejected = await firstRejected(prepared, "spec", values);
  const findings: Finding[] = [];
  if (!published) {
    const message = "The SDK does not publish the output schema, because it is not a zod object.";
    findings.push(createFinding(outputLost, { ...at, message }));
  }
  const closed = published && !rejected && (await firstRejected(prepared, "spec", callsWithExtraKeys(root)));
  const verdict = rejected || closed;
  if (verdict) {
    findings.push(
      createFinding(resultRejected, {
        ...at,
        message: closed
          ? "The output schema is published with an object closed that the source leaves open, so clients reject a result with an extra key."
          : `A valid result is rejected after the conversion. ${verdict.message}`,
        // Most handlers return only what is declared.
        ...(closed && { severity: "warning", cause: "closed-output" }),
        witness: verdict.returned,
        outcome: verdict.outcome,
      }),
    );
  } else if (published) {
    for (const difference of diffSchemas(source, published)) {
      if (difference.kind === "type-gained" || isHarmless(published, difference)) continue;
      const message = `In \`outputSchema\`: ${difference.message}`;
      findings.push(createFinding(outputChanged, { ...at, pointer: difference.pointer, message }));
    }
  }
  return findings;
}

const closedOutput = defineRule({
  id: "source/closed-output",
  cause: "closed-output",
  harm: "result-refused",
  severity: "warning",
  title: "One extra key in a result fails a closed output object",
  advice:
    "Open the object (in zod, `z.looseObject`), or make sure that the handler returns no undeclared key.",
  examples: outputs(closedObject({ x: NUMBER }), POINT),
});

/** A server sends an extra key without checking, and clients then reject the whole result. */
function closedObjects(tool: string, schema: JsonObject): Finding[] {
  return pointersWhere(schema, (node) => node.additionalProperties === false).map((pointer) =>
    createFinding(closedOutput, {
      tool,
      schema: "output",
      pointer,
      message: `Clients reject a whole result over one undeclared key, because ${outputSubschemaName(pointer)} is closed.`,
      // zod sets `$schema` and closes every output object by default, so a warning would hit all zod servers.
      ...(schema.$schema !== undefined && { severity: "info" }),
    }),
  );
}

const PYTHON_TOOL = { name: "lend", inputSchema: object({}, { title: "lendArguments" }) };

const naiveDatetime = defineRule({
  id: "source/naive-datetime",
  cause: "naive-datetime",
  harm: "result-refused",
  severity: "warning",
  title: "A Python `datetime` without a time zone fails the result",
  advice:
    "Return `datetime.now(timezone.utc)` in place of `datetime.now()`, and annotate the field as `AwareDatetime`. Its schema is the same, so turn this rule off once you have done that.",
  examples: {
    flags: { tools: [{ ...PYTHON_TOOL, outputSchema: object({ at: { ...STRING, format: "date-time" } }) }] },
    passes: { tools: [{ ...PYTHON_TOOL, outputSchema: object({ at: STRING }) }] },
  },
});

/** pydantic writes a naive `datetime` with no offset, which `format: "date-time"` requires. */
function datetimes({ tool }: PreparedTool): Finding[] {
  const pointers = pointersWhere(tool.outputSchema ?? true, ({ format }) => format === "date-time");
  if (pointers.length === 0 || generatorOf(tool) !== "pydantic") return [];
  return pointers.map((pointer) => {
    const message = `The TypeScript SDK's client rejects the whole result if ${outputSubschemaName(pointer)} is a \`datetime\` with no time zone.`;
    return createFinding(naiveDatetime, { tool: tool.name, schema: "output", pointer, message });
  });
}
