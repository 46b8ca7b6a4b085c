import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import * as z from "zod";
import { convertJsonSchemaToZod } from "zod-from-json-schema";
import { readCatalog } from "../src/engine/catalog/read.ts";
import { samplesFor } from "../src/engine/samples/index.ts";
import type { Case, Contestant, Timing } from "./convert/contestant.ts";
import { type Measurement, median } from "./measurement.ts";

const ROUNDS = 7;
const PEERS: Contestant[] = ["z.fromJSONSchema", "zod-from-json-schema"];
const SCRIPT = fileURLToPath(new URL("./convert/contestant.ts", import.meta.url));

/** Converts every tool of ms365.json and validates one full call of each, in a fresh process for every contestant. */
export async function run(sharedDir: string): Promise<Measurement[]> {
  const cases = readCases(sharedDir);
  const folder = mkdtempSync(join(tmpdir(), "wiretype-bench-"));
  const file = join(folder, "cases.json");
  const timings = new Map<Contestant, Timing[]>([
    ["toZod", []],
    ...PEERS.map((peer): [Contestant, Timing[]] => [peer, []]),
  ]);
  try {
    writeFileSync(file, JSON.stringify(cases));
    // Taking turns spreads the machine's noise over all contestants.
    for (let round = 0; round < ROUNDS; round++) {
      for (const [name, results] of timings) {
        const output = execFileSync(process.execPath, ["--import", "tsx", SCRIPT, name, file], {
          encoding: "utf8",
        });
        results.push(JSON.parse(output) as Timing);
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  const accepted = timings.get("toZod")?.[0]?.accepted;
  if (accepted !== cases.length)
    throw new Error(`toZod accepted ${accepted} of ${cases.length} valid calls.`);

  const compare = (name: string, phase: "coldMs" | "warmMs", target: number): Measurement => {
    const time = (who: Contestant): number => median((timings.get(who) ?? []).map((timing) => timing[phase]));
    const figures = [...timings].map(
      ([who, [first]]) =>
        `${who} ${time(who).toFixed(2)} ms${phase === "coldMs" ? ` (accepts ${first?.accepted} of ${cases.length})` : ""}`,
    );
    return {
      name,
      value: time("toZod") / Math.min(...PEERS.map(time)),
      unit: "ratio",
      target,
      detail: figures.join(", "),
    };
  };
  return [
    compare("toZod, cold conversion and validation, against the faster peer", "coldMs", 0.5),
    compare("toZod, warm validation, against the faster peer", "warmMs", 1),
  ];
}

function readCases(sharedDir: string): Case[] {
  return readCatalog(readFileSync(join(sharedDir, "catalogs", "ms365.json"))).tools.map((tool) => {
    const valid = samplesFor(tool).filter((sample) => sample.valid);
    // Where there is no full sample, the minimal one has every key already.
    const sample = valid.find(({ kind }) => kind === "full") ?? valid[0];
    if (!sample) throw new Error(`There is no valid call of ${tool.name}.`);
    const schema = tool.inputSchema;
    return { schema, call: sample.arguments, peersCanRun: peersAccept(schema, sample.arguments) };
  });
}

function peersAccept(schema: Case["schema"], call: Case["call"]): boolean {
  try {
    return [z.fromJSONSchema(schema), convertJsonSchemaToZod(schema)].every(
      (peer) => peer.safeParse(call).success,
    );
  } catch {
    return false;
  }
}
