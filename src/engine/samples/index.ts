import type { Tool } from "../catalog/types.ts";
import { formatPath } from "../json/pointer.ts";
import { canonicalJson, isObject, type Json, type JsonObject } from "../json/value.ts";
import { describeType } from "../schema/types.ts";
import { createValidator } from "../schema/validator.ts";
import { documentedCalls } from "./documented.ts";
import { boundaries, branchValues, nearMisses } from "./edges.ts";
import { positionsOf } from "./position-index.ts";
import { rootPosition } from "./positions.ts";
import { resultWith, startingResult } from "./starting.ts";
import { type Variant, variantsOf } from "./variant.ts";

export interface Sample {
  /** Unique among a tool's samples. */
  name: string;
  kind: "documented" | "minimal" | "full" | "branch" | "boundary" | "near-miss";
  arguments: JsonObject;
  /** The reference validator's verdict; null where a problem in the schema prevents one. */
  valid: boolean | null;
}

/** Limits that keep the playground's menu of samples short. The checks do not use these samples. */
const MAX_PER_KIND: Record<Sample["kind"], number> = {
  documented: Infinity,
  minimal: 1,
  full: 1,
  branch: 40,
  boundary: 12,
  "near-miss": 12,
};
const MAX_POSITIONS = 300;

/** Sample calls for a tool, each marked valid or invalid. They are the same on every run. */
export function samplesFor(tool: Tool, rootName = "The call"): Sample[] {
  const root = rootPosition(tool.inputSchema);
  const validate = createValidator(tool.inputSchema);
  const samples: Sample[] = [];
  const seen = new Set<string>();
  const hasRoom = (kind: Sample["kind"]): boolean =>
    samples.filter((sample) => sample.kind === kind).length < MAX_PER_KIND[kind];
  const add = (kind: Sample["kind"], name: string, build: () => Json | undefined): void => {
    const call = hasRoom(kind) ? build() : undefined;
    if (!isObject(call) || seen.has(canonicalJson(call))) return;
    const { valid } = validate(call);
    if ((kind === "near-miss" && valid !== false) || (kind === "boundary" && valid === false)) return;
    seen.add(canonicalJson(call));
    let unused = name;
    for (let n = 2; samples.some((sample) => sample.name === unused); n++) unused = `${name} (${n})`;
    samples.push({ name: unused, kind, arguments: call, valid });
  };

  for (const [index, call] of documentedCalls(tool, root.merged).entries()) {
    add("documented", `Documented example ${index + 1}`, () => call);
  }
  add("minimal", "Minimal", () => root.smallest());
  add("full", "Full", () => root.build({ full: true }));
  let visited = 0;
  for (const position of positionsOf(root)) {
    if (++visited > MAX_POSITIONS) break;
    const isUnion = position.variants.length > 1;
    if (!(isUnion && hasRoom("branch")) && !hasRoom("boundary") && !hasRoom("near-miss")) continue;
    const subject = formatPath(position.path) || rootName;
    for (const { variant, value } of branchValues(position)) {
      if (isUnion)
        add("branch", `${subject} as ${describeBranch(variant, value)}`, () => position.callWith(value));
      for (const kind of ["boundary", "near-miss"] as const) {
        const edgesOf = kind === "boundary" ? boundaries : nearMisses;
        // Few edge cases are taken at one argument, so that the samples cover many arguments.
        for (const edge of edgesOf(position, variant, value).slice(0, position.parent ? 2 : 4))
          add(kind, `${subject} ${edge.label}`, () => position.callWith(edge.value));
      }
    }
  }
  const kinds = Object.keys(MAX_PER_KIND);
  return samples.sort((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind));
}

/** A sample result. Its `arguments` member holds a whole `CallToolResult`. */
export type ResultSample = Omit<Sample, "kind">;

/** Sample results: values of the output schema, then a text-only result and an error result. */
export function sampleResults({ name, outputSchema }: Tool): ResultSample[] {
  const values = outputSchema ? samplesFor({ name, inputSchema: outputSchema }, "The result") : [];
  const error = { isError: true, content: [{ type: "text", text: "It failed." }] };
  return [
    ...values.map((sample) => ({ ...sample, arguments: resultWith(sample.arguments) })),
    { name: "Text only", arguments: startingResult({}), valid: !outputSchema },
    { name: "An error", arguments: error, valid: true },
  ];
}

function describeBranch(variant: Variant, value: Json): string {
  if (variant.choices?.length === 1) return JSON.stringify(value);
  if (!isObject(value)) return describeType(variant.type);
  const tags = Object.keys(value).filter((key) => variantsOf(variant.child(key))[0]?.choices?.length === 1);
  const others = Object.keys(value).filter((key) => !tags.includes(key));
  const members = [...tags.map((key) => `${key}: ${JSON.stringify(value[key])}`), ...others];
  return members.length === 0 ? "an object" : `{ ${members.slice(0, 3).join(", ")} }`;
}
