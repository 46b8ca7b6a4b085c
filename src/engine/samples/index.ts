import type { Tool } from "../catalog/types.ts";
import { formatPath } from "../json/pointer.ts";
import { canonicalJson, isObject, type Json, type JsonObject } from "../json/value.ts";
import { describeType } from "../schema/types.ts";
import { createValidator } from "../schema/validator.ts";
import { Builder, smallestValue } from "./build.ts";
import { documentedCalls } from "./documented.ts";
import { boundaries, branchValues, nearMisses } from "./edges.ts";
import { callWith, type Place, placesOf } from "./places.ts";
import type { Shape } from "./shape.ts";
import { SchemaMap } from "./slots.ts";

export interface Sample {
  /** Unique among a tool's samples. */
  name: string;
  kind: "documented" | "minimal" | "full" | "branch" | "boundary" | "near-miss";
  arguments: JsonObject;
  /** The reference validator's verdict; null where a fault of the schema prevents one. */
  valid: boolean | null;
}

/** A menu stays readable with this many of a kind. */
const MOST: Record<Sample["kind"], number> = {
  documented: Infinity,
  minimal: 1,
  full: 1,
  branch: 40,
  boundary: 12,
  "near-miss": 12,
};
const MAX_PLACES = 300;

/** Calls for a tool, the same on every run, each labelled by the reference validator. */
export function samplesFor(tool: Tool): Sample[] {
  const map = new SchemaMap(tool.inputSchema);
  const validate = createValidator(tool.inputSchema);
  const samples: Sample[] = [];
  const seen = new Set<string>();
  const hasRoom = (kind: Sample["kind"]): boolean =>
    samples.filter((sample) => sample.kind === kind).length < MOST[kind];
  const add = (kind: Sample["kind"], name: string, build: () => Json | undefined): void => {
    const call = hasRoom(kind) ? build() : undefined;
    if (!isObject(call) || seen.has(canonicalJson(call))) return;
    const { valid } = validate(call);
    if ((kind === "near-miss" && valid !== false) || (kind === "boundary" && valid === false)) return;
    seen.add(canonicalJson(call));
    samples.push({ name: unusedName(name, samples), kind, arguments: call, valid });
  };

  for (const [index, call] of documentedCalls(tool, map).entries()) {
    add("documented", `Documented example ${index + 1}`, () => call);
  }
  add("minimal", "Minimal", () => smallestValue(map.root, ""));
  add("full", "Full", () => new Builder({ full: true }).value(map.root, ""));
  let visited = 0;
  for (const place of placesOf(map)) {
    if (++visited > MAX_PLACES) break;
    const isUnion = place.slot.shapes.length > 1;
    if (!(isUnion && hasRoom("branch")) && !hasRoom("boundary") && !hasRoom("near-miss")) continue;
    const subject = formatPath(place.path) || "The call";
    for (const { shape, value } of branchValues(place)) {
      if (isUnion)
        add("branch", `${subject} as ${describeBranch(shape, value)}`, () => callWith(place, value));
      const addEdges = (kind: Sample["kind"], edgesOf: typeof boundaries): void => {
        for (const edge of edgesOf(place, shape, value).slice(0, edgesAt(place))) {
          add(kind, `${subject} ${edge.label}`, () => callWith(place, edge.value));
        }
      };
      addEdges("boundary", boundaries);
      addEdges("near-miss", nearMisses);
    }
  }
  const kinds = Object.keys(MOST);
  return samples.sort((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind));
}

/** Few for each place, so that the samples spread over the tool's arguments. */
function edgesAt(place: Place): number {
  return place.holder ? 2 : 4;
}

function describeBranch(shape: Shape, value: Json): string {
  if (shape.choices?.length === 1) return JSON.stringify(value);
  if (!isObject(value)) return describeType(shape.type);
  const tags = Object.keys(value).filter((key) => shape.child(key).shapes[0]?.choices?.length === 1);
  const others = Object.keys(value).filter((key) => !tags.includes(key));
  const members = [...tags.map((key) => `${key}: ${JSON.stringify(value[key])}`), ...others];
  return members.length === 0 ? "an object" : `{ ${members.slice(0, 3).join(", ")} }`;
}

function unusedName(name: string, samples: Sample[]): string {
  let unused = name;
  for (let count = 2; samples.some((sample) => sample.name === unused); count++)
    unused = `${name} (${count})`;
  return unused;
}
