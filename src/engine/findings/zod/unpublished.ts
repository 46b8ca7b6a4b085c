import { partsIn } from "../../hosts/observed/part-at.ts";
import type { ZodPart } from "../../hosts/observed/types.ts";
import { propertiesOf } from "../../schema/walk.ts";
import { code, sentence } from "../../text.ts";
import { witnessed } from "../tool-under-test.ts";
import type { Finding } from "../types.ts";
import { subject } from "../wording.ts";
import type { Inspection } from "./inspection.ts";
import { nonJsonType } from "./non-json.ts";

/** Early releases of SDK 1.x put whatever they are given into a zod 3 object, which then cannot parse anything. */
export function misfits(inspection: Inspection): Finding[] {
  return inspection.inside.parts.flatMap((part) => {
    if (!part.misfit || part.parent !== undefined) return [];
    const given = part.misfit === "zod-4" ? "a shape of zod 4 schemas" : "a whole zod schema";
    const effect = inspection.inside.failure
      ? "`tools/list` fails for every tool"
      : "it is published wrongly and every call fails";
    const message = `The ${part.schema} schema is ${given}, but this SDK takes only a raw shape of zod 3 schemas, so ${effect}.`;
    const harm = inspection.inside.failure ? "server-lost" : "call-broken";
    return inspection.finding("zod/old-sdk", part, { severity: "error", harm, message });
  });
}

/** The zod types at which `tools/list` throws, or else the whole schema with the SDK's own words. */
export function listFailures(inspection: Inspection): Finding[] {
  const { failure } = inspection.inside;
  if (!failure) return [];
  const lost = "so `tools/list` fails for every tool of the server";
  const culprits = inspection.partsOf(failure.schema).flatMap((part) => {
    const type = part.zod === 4 && nonJsonType(part);
    if (!type) return [];
    const message = sentence(
      `${subject(part.path)} has a ${code(type.written)}, which JSON Schema cannot express, ${lost}`,
    );
    return inspection.finding("zod/list-fails", part, { severity: "error", message });
  });
  if (culprits.length > 0) return culprits;
  const message = sentence(
    `the SDK cannot publish the ${failure.schema} schema, ${lost}: ${failure.message}`,
  );
  return [inspection.finding("zod/list-fails", { ...failure, pointer: "" }, { severity: "error", message })];
}

/** SDK 1.x publishes only a zod object: in place of any other input it lists an empty one. */
export async function emptiedRoot(inspection: Inspection): Promise<Finding[]> {
  const { tested, inside } = inspection;
  const [root] = inspection.partsOf("input");
  const published = tested.tool.inputSchema;
  const isEmpty = Object.keys(propertiesOf(published)).length === 0 && Object.keys(published).length <= 2;
  if (!root || inside.sdk !== 1 || !isEmpty || partsIn(inside, root).length === 0) return [];
  const result = await tested.run({});
  const isRejected = result.outcome === "rejected";
  const effect = isRejected
    ? "the empty call that this asks for is rejected"
    : "the model cannot know of them";
  const message = `The input schema is ${rootInWords(root)}, so SDK 1.x publishes it with no parameters, and ${effect}.`;
  return [
    inspection.finding("zod/root-emptied", root, {
      severity: "error",
      message,
      ...(isRejected && witnessed(result)),
    }),
  ];
}

/** It leaves any other output schema out, and then looks for it in vain when a result comes. */
export function droppedOutput(inspection: Inspection): Finding[] {
  const { tested, inside } = inspection;
  const [root] = inspection.partsOf("output");
  if (!root || inside.sdk !== 1 || tested.tool.outputSchema) return [];
  const message = `The output schema is ${rootInWords(root)}, so SDK 1.x does not publish it, and turns every result into an error.`;
  return [inspection.finding("zod/output-dropped", root, { severity: "error", message })];
}

function rootInWords({ type, isRefined, isTransformed }: ZodPart): string {
  if (isTransformed) return "wrapped in a transform";
  if (type !== "object") return `a ${code(`z.${type}()`)}, not a \`z.object()\``;
  return isRefined ? "wrapped in a `.refine()`" : "a wrapper around a `z.object()`";
}
