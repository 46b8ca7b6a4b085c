import { partsIn } from "../../hosts/observed/part-at.ts";
import type { ZodPart } from "../../hosts/observed/types.ts";
import { valueAt, valueIn } from "../../json/pointer.ts";
import { isObject } from "../../json/value.ts";
import { zodArgs } from "../../rules/examples.ts";
import { propertiesOf } from "../../schema/walk.ts";
import { code } from "../../text.ts";
import { witnessed } from "../tool-under-test.ts";
import { subject } from "../wording.ts";
import { nonJsonType } from "./advice.ts";
import { type Inspection, zodRules } from "./inspection.ts";

const AS_PAIRS =
  "Write `z.array(z.object({ key: z.string(), value: z.string() }))`, with the type of its values, since this server publishes a map as closed. That is a breaking change. If its keys are known, list them in a `z.object()` instead.";

/** True if an object is published as taking no key at all. fastmcp publishes a map among the arguments so. */
function isPublishedEmpty({ tested }: Inspection, { schema, path, bodyPointer }: ZodPart): boolean {
  const node = valueAt(tested.tool[`${schema}Schema`] ?? null, bodyPointer);
  if (path.length === 0 || !isObject(node)) return false;
  return node.additionalProperties === false && Object.keys(propertiesOf(node)).length === 0;
}

zodRules.define({
  id: "zod/map-closed",
  cause: "map-closed",
  harm: "call-broken",
  title: "A map is published as taking no keys",
  advice: AS_PAIRS,
  examples: zodArgs(
    "z.record(z.string(), z.string()).meta({ additionalProperties: false })",
    "z.record(z.string(), z.string())",
  ),
  detect(inspection, part) {
    const isMap = partsIn(inspection.inside, part).some(({ path }) => path.at(-1) === "*");
    if (!isMap || part.schema === "output" || !isPublishedEmpty(inspection, part)) return;
    const message = `${subject(part.path)} is a map in zod, but is published with \`additionalProperties: false\` and no \`properties\`, so it allows no key`;
    return { message, severity: "error" };
  },
});

zodRules.define({
  id: "zod/keys-stripped",
  cause: "keys-stripped",
  harm: "call-broken",
  title: "`z.object({})` takes no keys",
  advice: "Add `.catchall(z.unknown())`, or declare the keys.",
  examples: zodArgs("z.object({})", "z.object({}).catchall(z.unknown())"),
  // Finds a `z.object({})` below the root. At the root it only means a tool with no parameters.
  async detect(inspection, part) {
    if (!part.stripsKeys || part.path.length === 0 || partsIn(inspection.inside, part).length > 0) return;
    const written = `${subject(part.path)} is a \`z.object({})\``;
    if (part.schema === "output") {
      const message = `${written}, which is published as taking no keys, so a client rejects a result that has any.`;
      return isPublishedEmpty(inspection, part) ? { message, harm: "result-refused" } : undefined;
    }
    // Some servers put each tool's arguments under one key. An empty object there means no parameters too.
    if (inspection.partsOf("input").length === 2 && /^(?:params|args|arguments)$/.test(part.key ?? ""))
      return;
    const call = inspection.positionOf(part).callWith({ key: "value" });
    const result = call && (await inspection.tested.run(call));
    const arrived = result?.received && valueIn(result.received, inspection.positionOf(part).path);
    // Another branch of a union may keep the keys.
    if (isObject(arrived) && "key" in arrived) return;
    const message = `${written}, which strips every key: the handler gets \`{}\`, whatever the model sends.`;
    // zod 4 leaves an input object open, so it was the server that closed it.
    const isClosed =
      part.zod === 4 && !inspection.inside.publishesOutput && isPublishedEmpty(inspection, part);
    return {
      message,
      ...(isClosed && { advice: AS_PAIRS, hasZodAdvice: true }),
      // The keys are lost even if no example call shows it, as when another argument's refinement rejects every call.
      ...(!inspection.isInUnion(part) && { severity: "error" }),
      ...(result && arrived && witnessed(result)),
    };
  },
});

zodRules.define({
  id: "zod/not-json",
  cause: "not-json",
  harm: "call-broken",
  title: "No JSON value passes a zod type",
  advice: "Take a type that JSON has, and convert it in the handler.",
  examples: zodArgs("z3.date()", "z3.string().datetime()"),
  // zod 3 publishes a `z.date()` as a string, and then rejects every string.
  async detect(inspection, part) {
    const type = nonJsonType(part);
    if (!type || part.schema === "output" || part.coerces || part.isTransformed) return;
    const { path } = inspection.positionOf(part);
    const calls = inspection.validCallsAt(part).filter((call) => valueIn(call, path) !== null);
    const results = await Promise.all(calls.map((call) => inspection.tested.run(call)));
    const [first] = results;
    if (!first || results.some(({ received }) => received)) return;
    const message = `${subject(part.path)} is a ${code(type.written)}, which no JSON value passes, so every call that has it is rejected`;
    return { message, ...witnessed(first) };
  },
});

zodRules.define({
  id: "zod/default-ignored",
  cause: "default-ignored",
  harm: "model-misled",
  title: "`.optional()` hides a `.default()`",
  advice: "Remove the `.optional()` that follows `.default()`.",
  examples: zodArgs("z3.number().default(10).optional()", "z3.number().default(10)"),
  detect(_, part) {
    if (part.default !== "ignored" || part.schema === "output") return;
    const message = `${subject(part.path)} is published with a default, but in zod 3 an \`.optional()\` after \`.default()\` wins: left out, it reaches the handler as \`undefined\``;
    return { message };
  },
});
