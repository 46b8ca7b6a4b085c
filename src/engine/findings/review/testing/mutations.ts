/** Small edits to real schemas, whose effect on callers is known from the edit alone and from an independent validator. */
import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import type { Tool } from "../../../catalog/types.ts";
import { none } from "../../../hosts/converters/none.ts";
import { joinPointer, valueAt } from "../../../json/pointer.ts";
import { isObject, type Json, type JsonObject, omit } from "../../../json/value.ts";
import { isBreaking } from "../../../report/review-report.ts";
import { reviewTool } from "../review-tool.ts";

/** `narrows`: fewer values pass. `unlists`: a key is no longer declared. `keeps`: the same values pass. */
type Effect = "narrows" | "unlists" | "keeps";

interface Mutation {
  effect: Effect;
  /** Edits the property `name` of `parent`, and gives false where it does not apply. */
  apply(property: JsonObject, name: string, parent: JsonObject & { properties: JsonObject }): unknown;
}

const requiredOf = (parent: JsonObject): Json[] => (Array.isArray(parent.required) ? parent.required : []);
const isPlain = (property: JsonObject, type: string): boolean =>
  property.type === type &&
  Object.keys(property).every((key) => ["type", "description", "title", "items"].includes(key));
const limit = (type: string, added: JsonObject): Mutation => ({
  effect: "narrows",
  apply: (property) => isPlain(property, type) && Object.assign(property, added),
});

const MUTATIONS: Record<string, Mutation> = {
  maximum: limit("number", { maximum: 1000 }),
  minimum: limit("integer", { minimum: 1 }),
  whole: limit("number", { type: "integer" }),
  maxLength: limit("string", { maxLength: 40 }),
  minLength: limit("string", { minLength: 1 }),
  pattern: limit("string", { pattern: "^[a-z]+$" }),
  choices: limit("string", { enum: ["example", "text"] }),
  alwaysTrue: limit("boolean", { const: true }),
  maxItems: limit("array", { maxItems: 3 }),
  dropChoice: {
    effect: "narrows",
    apply: ({ enum: choices, default: given }) =>
      given === undefined && Array.isArray(choices) && choices.length > 1 && choices.splice(1, 1),
  },
  require: {
    effect: "narrows",
    apply: (_, name, parent) =>
      !requiredOf(parent).includes(name) &&
      Object.assign(parent, { required: [...requiredOf(parent), name] }),
  },
  remove: {
    effect: "unlists",
    apply: (_, name, parent) => !requiredOf(parent).includes(name) && delete parent.properties[name],
  },
  describe: { effect: "keeps", apply: (property) => Object.assign(property, { description: "Reworded." }) },
  wrap: {
    effect: "keeps",
    apply: (property, name, parent) =>
      !JSON.stringify(property).includes("$ref") &&
      Object.assign(parent.properties, { [name]: { anyOf: [property] } }),
  },
  reorder: {
    effect: "keeps",
    apply: (property) =>
      [property.enum, property.anyOf, property.oneOf, property.required].find(Array.isArray)?.reverse(),
  },
};

/**
 * The pointers of properties at any depth. A union is entered only where its branches differ in type or by a tag,
 * since elsewhere another branch may take what an edit rejects.
 */
function propertyPointers(schema: Json | undefined, pointer = ""): string[] {
  if (!isObject(schema) || schema.$ref || schema.allOf || schema.if || schema.not) return [];
  const keyword = schema.oneOf ? "oneOf" : "anyOf";
  const branches = schema[keyword];
  if (Array.isArray(branches)) {
    const keys = branches.map(branchKey);
    if (schema.properties || keys.includes(undefined) || new Set(keys).size < keys.length) return [];
    return branches.flatMap((branch, index) =>
      propertyPointers(branch, joinPointer(pointer, keyword, index)),
    );
  }
  const own = Object.entries(isObject(schema.properties) ? schema.properties : {}).flatMap(
    ([name, property]) => {
      const at = joinPointer(pointer, "properties", name);
      return isObject(property) ? [at, ...propertyPointers(property, at)] : [];
    },
  );
  return [...own, ...propertyPointers(schema.items, `${pointer}/items`)];
}

function branchKey(branch: Json): string | undefined {
  if (!isObject(branch) || typeof branch.type !== "string") return undefined;
  const tags = requiredOf(branch).map((name) =>
    valueAt(branch, joinPointer("/properties", String(name), "const")),
  );
  return JSON.stringify([branch.type, tags.filter((tag) => tag !== undefined)]);
}

export interface Mutant {
  label: string;
  effect: Effect;
  original: JsonObject;
  mutated: JsonObject;
}

/** Up to `each` mutants for every kind of edit. */
export function mutantsOf(tools: Tool[], each: number, seed: number): Mutant[] {
  // An edit to a property that a `$ref` points into would change other locations too.
  const plain = tools.filter((tool) => !JSON.stringify(tool).includes('"#/properties'));
  const locations = plain.flatMap((tool) =>
    propertyPointers(tool.inputSchema).map((pointer) => ({ tool, pointer })),
  );
  const [shuffled = []] = fc.sample(fc.shuffledSubarray(locations, { minLength: locations.length }), {
    seed,
    numRuns: 1,
  });
  return Object.entries(MUTATIONS).flatMap(([kind, { effect, apply }]) => {
    const mutants: Mutant[] = [];
    for (const { tool, pointer } of shuffled) {
      if (mutants.length === each) break;
      const mutated = structuredClone(tool.inputSchema);
      const parent = valueAt(mutated, pointer.replace(/\/properties\/[^/]*$/, "")) as Parameters<
        typeof apply
      >[2];
      const property = valueAt(mutated, pointer) as JsonObject;
      const name = Object.keys(parent.properties).find(
        (key) => parent.properties[key] === property,
      ) as string;
      if (!apply(property, name, parent)) continue;
      mutants.push({
        label: `${kind} at ${tool.name}${pointer}`,
        effect,
        original: tool.inputSchema,
        mutated,
      });
    }
    return mutants;
  });
}

function passes(schema: JsonObject, value: Json): boolean {
  const ajv = new Ajv2020({ strict: false, validateSchema: false, validateFormats: false, meta: false });
  return ajv.validate(omit(schema, "$schema"), value);
}

/** Reviews a mutant forwards and backwards, as arguments and as a result. It gives each verdict that is wrong. */
export async function wrongVerdicts({ label, effect, original, mutated }: Mutant): Promise<string[]> {
  const wrong: string[] = [];
  for (const member of ["inputSchema", "outputSchema"] as const) {
    for (const isForwards of [true, false]) {
      const [old, current] = isForwards ? [original, mutated] : [mutated, original];
      const sideOf = (schema: JsonObject) => ({
        tool: { name: "tool", inputSchema: { type: "object" }, [member]: schema },
        converter: none,
      });
      const { broke } = await reviewTool(sideOf(old), sideOf(current), { clients: [] });
      const breaks = broke.map(({ finding }) => finding).filter(isBreaking);
      const isInput = member === "inputSchema";
      const mustBreak = effect === "unlists" ? isForwards : effect === "narrows" && isForwards === isInput;
      const [sender, receiver] = isInput ? [old, current] : [current, old];
      const isShown = breaks.some(
        ({ witness }) => witness && passes(sender, witness) && !passes(receiver, witness),
      );
      const run = `${label}, ${isForwards ? "forwards" : "backwards"}, in ${member}`;
      const undecided = broke.find(({ finding }) => finding.rule === "review/undecided");
      if (undecided) wrong.push(`${run}: ${undecided.finding.message}`);
      else if (mustBreak !== breaks.length > 0)
        wrong.push(`${run}: ${breaks[0]?.message ?? "nothing is reported"}`);
      else if (mustBreak && effect === "narrows" && !isShown) wrong.push(`${run}: no witness shows it`);
    }
  }
  return wrong;
}
