import { partAt, partsIn } from "../../hosts/observed/part-at.ts";
import type { ToolInside, ZodPart } from "../../hosts/observed/types.ts";
import { zodArgs } from "../../rules/examples.ts";
import { defineRule } from "../../rules/rule.ts";
import { propertiesOf } from "../../schema/walk.ts";
import { code } from "../../text.ts";
import { type ToolUnderTest, witnessed } from "../tool-under-test.ts";
import type { Finding } from "../types.ts";
import { subject } from "../wording.ts";
import { nonJsonType, PASS_IO, USE_ZOD_3_CONVERTER, withZodAdvice } from "./advice.ts";
import { Inspection, zodRules } from "./inspection.ts";
import { rejectedCalls } from "./rejected-calls.ts";
// These define the rules in `zodRules`.
import "./lost-values.ts";
import "./hidden-rules.ts";

/** A transform may undo a client's change to its value, so a predicted break there needs an example call. */
function mayBeUndone(finding: Finding, inside: ToolInside): boolean {
  const isPredicted = finding.step === "client" && finding.harm === "call-broken" && !finding.witness;
  return isPredicted && partAt(inside, finding)?.isTransformed === true;
}

/** Adds the findings that need the server's own zod schemas to `published`, and rewrites advice in zod terms. */
export async function zodFindings(
  tested: ToolUnderTest,
  inside: ToolInside,
  published: Finding[],
): Promise<Finding[]> {
  const inspection = new Inspection(tested, inside);
  const advised = (findings: Finding[]): Finding[] => findings.map((each) => withZodAdvice(each, inside));
  // With these problems the published schema is meaningless, so nothing else is reported.
  const fatal = [oldSdkFindings(inspection), listFailures(inspection)].find((some) => some.length > 0);
  if (fatal) return advised(fatal);

  const findings = [...(await emptiedRoot(inspection)), ...droppedOutput(inspection)];
  const unpublished = findings.map(({ schema }) => schema);
  if (!unpublished.includes("input")) findings.push(...(await rejectedCalls(inspection)));
  const rejected = findings.flatMap(({ schema, pointer }) => (schema === "input" ? pointer : []));
  for (const part of inside.parts) {
    if (unpublished.includes(part.schema)) continue;
    for (const rule of zodRules.all) {
      // No description would make such a call pass.
      if (rule.cause === "hidden-rule" && rejected.includes(part.pointer)) continue;
      const problem = await rule.detect(inspection, part);
      if (problem) findings.push(inspection.finding(rule, part, problem));
    }
  }
  return advised([...published.filter((finding) => !mayBeUndone(finding, inside)), ...findings]);
}

const oldSdk = defineRule({
  id: "zod/old-sdk",
  cause: "old-sdk",
  harm: "server-lost",
  title: "The SDK takes only zod 3 shapes",
  summary:
    "Early releases of SDK 1.x put whatever they are given into a zod 3 object, which then cannot parse anything.",
  advice: "Upgrade the SDK, or register a raw shape of `zod/v3` schemas.",
  examples: {
    flags: { zod: "{ inputSchema: z3.object({ id: z.string() }) }" },
    passes: { zod: "{ inputSchema: z3.object({ id: z3.string() }) }" },
  },
});

function oldSdkFindings(inspection: Inspection): Finding[] {
  return inspection.inside.parts.flatMap((part) => {
    if (!part.invalidShape || part.parent !== undefined) return [];
    const given = part.invalidShape === "zod-4" ? "a shape of zod 4 schemas" : "a whole zod schema";
    const effect = inspection.inside.failure
      ? "`tools/list` fails for every tool"
      : "it is published wrongly and every call fails";
    const message = `The ${part.schema} schema is ${given}, but this SDK takes only a raw shape of zod 3 schemas, so ${effect}.`;
    const harm = inspection.inside.failure ? "server-lost" : "call-broken";
    return inspection.finding(oldSdk, part, { severity: "error", harm, message });
  });
}

const listFails = defineRule({
  id: "zod/list-fails",
  cause: "unpublishable",
  harm: "server-lost",
  title: "A zod schema fails `tools/list`",
  advice: "Use only zod types that JSON has, in a zod version that the SDK supports.",
  examples: zodArgs("z.date()", "z.iso.datetime()"),
});

/** One finding for each zod type that makes `tools/list` throw, or else one with the SDK's own error. */
function listFailures(inspection: Inspection): Finding[] {
  const { failure } = inspection.inside;
  if (!failure) return [];
  const lost =
    "so `tools/list` fails for every tool of the server, and this tool's other problems stay hidden";
  const findings = inspection.partsOf(failure.schema).flatMap((part) => {
    const type = part.zod === 4 && nonJsonType(part);
    if (!type) return [];
    const message = `${subject(part.path)} has a ${code(type.written)}, which JSON Schema cannot express, ${lost}`;
    return inspection.finding(listFails, part, { severity: "error", message });
  });
  if (findings.length > 0) return findings;
  const { isAssumed, publishesOutput, misuse } = inspection.inside;
  const atRoot = (message: string, advice?: string): Finding[] => {
    // On a server that converts by itself, no advice about how to register the root applies.
    const details = { message, ...(advice && { advice }), ...(isAssumed && { hasZodAdvice: true as const }) };
    return [inspection.finding(listFails, { ...failure, pointer: "" }, { severity: "error", ...details })];
  };
  if (misuse === "given-zod-3")
    return atRoot(
      `\`z.toJSONSchema\` converts only zod 4, and throws on this zod 3 schema, ${lost}`,
      USE_ZOD_3_CONVERTER,
    );
  const step = inspection.partsOf("input").find((part) => part.isTransformed || part.isPiped);
  if (publishesOutput && step)
    return atRoot(
      `${subject(step.path)} has a transform or a pipe, whose result \`z.toJSONSchema\` cannot express, ${lost}`,
      PASS_IO,
    );
  return atRoot(
    `the ${isAssumed ? "server" : "SDK"} cannot publish the ${failure.schema} schema, ${lost}: ${failure.message}`,
  );
}

const rootEmptied = defineRule({
  id: "zod/root-emptied",
  cause: "root-emptied",
  harm: "call-broken",
  title: "The tool is published with no parameters",
  advice: "Register a plain `z.object()`, and put anything else under one of its properties.",
  examples: {
    flags: { zod: "{ inputSchema: z3.object({ id: z3.string() }).refine(({ id }) => id) }" },
    passes: { zod: "{ inputSchema: z3.object({ id: z3.string() }) }" },
  },
});

/** SDK 1.x publishes only a zod object. For any other input schema it publishes an empty object, as `zod-to-json-schema` does for zod 4. */
async function emptiedRoot(inspection: Inspection): Promise<Finding[]> {
  const { tested, inside } = inspection;
  const [root] = inspection.partsOf("input");
  const published = tested.tool.inputSchema;
  const isEmpty = Object.keys(propertiesOf(published)).length === 0 && Object.keys(published).length <= 2;
  const isEmptied = inside.isAssumed ? inside.misuse === "given-zod-4" : inside.sdk === 1 && isEmpty;
  if (!root || !isEmptied || partsIn(inside, root).length === 0) return [];
  const result = await tested.run({});
  const isRejected = result.outcome === "rejected";
  const effect = isRejected
    ? "the empty call that this asks for is rejected"
    : "the model cannot know of them";
  const reason = inside.isAssumed
    ? "The input schema is zod 4, but `zod-to-json-schema` converts only zod 3, so it"
    : `The input schema is ${rootInWords(root)}, so SDK 1.x`;
  const message = `${reason} publishes the tool with no parameters, and ${effect}.`;
  const example = isRejected && witnessed(result);
  return [inspection.finding(rootEmptied, root, { severity: "error", message, ...example })];
}

const outputDropped = defineRule({
  id: "zod/output-dropped",
  cause: "output-not-object",
  harm: "result-refused",
  title: "The output schema is not published",
  advice: "Register a plain `z.object()`, and put anything else under one of its properties.",
  examples: {
    flags: { zod: "{ outputSchema: z.array(z.string()) }" },
    passes: { zod: "{ outputSchema: z.object({ ids: z.array(z.string()) }) }" },
  },
});

/** SDK 1.x does not publish an output schema that is not a zod object, and then fails on every result. */
function droppedOutput(inspection: Inspection): Finding[] {
  const { tested, inside } = inspection;
  const [root] = inspection.partsOf("output");
  if (!root || inside.sdk !== 1 || tested.tool.outputSchema) return [];
  const message = `The output schema is ${rootInWords(root)}, so SDK 1.x does not publish it, and turns every result into an error.`;
  return [inspection.finding(outputDropped, root, { severity: "error", message })];
}

function rootInWords({ type, isRefined, isTransformed }: ZodPart): string {
  if (isTransformed) return "wrapped in a transform";
  if (type !== "object") return `a ${code(`z.${type}()`)}, not a \`z.object()\``;
  return isRefined ? "wrapped in a `.refine()`" : "a wrapper around a `z.object()`";
}
