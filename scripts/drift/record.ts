import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Tool } from "../../src/engine/catalog/types.ts";
import type { FrameworkRoute } from "../../src/engine/clients/routes.ts";
import type { JsonObject } from "../../src/engine/json/value.ts";
import type { Recording } from "./compare.ts";
import { FRAMEWORKS } from "./frameworks.ts";
import { generateTools } from "./generate.ts";
import { confineTo, startLoopback } from "./loopback.ts";
import { type Agent, type Observation, observe, type Trial } from "./observe.ts";
import {
  condaVersion,
  frameworkPackages,
  install,
  loaderIn,
  npmVersion,
  versionChanges,
} from "./packages.ts";
import { PROGRAMS } from "./programs.ts";
import { createSandbox } from "./sandbox.ts";
import { callsOf, readTrials } from "./trials.ts";

export interface RecordOptions {
  /** All of them, if absent. */
  clients?: string[];
  paths: string[];
  generate: number;
  seed: number;
  withCalls: boolean;
  modelled: boolean;
  /** Where the clients are installed already. */
  folder?: string;
}

/** Tools in one list. Claude Code loads at most 64 in one search. */
const BATCH = 50;

/** The lists of tools to serve. */
function batchesOf({ paths, generate, seed, withCalls }: RecordOptions, forPrograms: boolean): Trial[][] {
  const makeCalls = (tool: Tool, index: number): JsonObject[] =>
    withCalls ? callsOf(tool, index, forPrograms) : [];
  const generated = generateTools(generate, seed, forPrograms).map((tool, index) => ({
    source: `seed ${seed}`,
    tool,
    calls: makeCalls(tool, index),
  }));
  return [...readTrials(paths, makeCalls), generated].flatMap((trials) =>
    Array.from({ length: Math.ceil(trials.length / BATCH) }, (_, nth) =>
      trials.slice(nth * BATCH, (nth + 1) * BATCH),
    ),
  );
}

/** Installs the clients in `scratch`, and records one after the other. */
export async function* record(
  options: RecordOptions,
  scratch: string,
  print: (line: string) => void,
): AsyncGenerator<Recording> {
  const known = Object.keys({ ...PROGRAMS, ...FRAMEWORKS });
  const { clients = known } = options;
  const unknown = clients.find((id) => !known.includes(id));
  if (unknown) throw new Error(`${unknown} cannot be recorded. Choose from ${known.join(", ")}.`);
  // The sandbox's scripts are TypeScript that Node runs itself.
  if (!Reflect.get(process.features, "typescript"))
    throw new Error(`Recording needs Node 22.18 or later, and this is ${process.versions.node}.`);

  const programs = clients.flatMap((id) => PROGRAMS[id] ?? []);
  const hasFrameworks = programs.length < clients.length;
  const programBatches = programs.length > 0 ? batchesOf(options, true) : [];
  const frameworkBatches = hasFrameworks ? batchesOf(options, false) : [];

  const folder = resolve(options.folder ?? join(scratch, "packages"));
  const sandbox = createSandbox(folder, scratch);
  const loopback = await startLoopback(programs.length > 0 ? sandbox.socket : undefined);
  // Fails before anything is installed, if there can be no sandbox.
  if (programs.length > 0) await sandbox.run({ command: ["true"], env: {} });
  if (!options.folder) {
    const from = (registry: string): string[] =>
      programs.filter((program) => program.registry === registry).map((program) => program.package);
    const frameworks = hasFrameworks ? frameworkPackages(options.modelled ? "modelled" : "newest") : [];
    mkdirSync(folder);
    install(folder, [...from("npm").map((name) => `${name}@latest`), ...frameworks], from("conda"));
  }

  async function observeAll(batches: Trial[][], connect: () => Promise<Agent>): Promise<Observation[]> {
    // A client that cannot start must fail the run, or every tool would be recorded as lost.
    const observations = await observe([], connect, loopback);
    for (const batch of batches) observations.push(...(await observe(batch, connect, loopback)));
    return observations;
  }

  for (const client of clients) {
    const program = PROGRAMS[client];
    if (!program) continue;
    const version = (program.registry === "npm" ? npmVersion : condaVersion)(folder, program.package);
    if (!version) throw new Error(`${program.package} is not installed in ${folder}.`);
    const agent: Agent = {
      isProgram: true,
      search: program.search,
      run: () => sandbox.run(program.launch(folder)),
      close: async () => {},
    };
    yield { client, version, observations: await observeAll(programBatches, async () => agent) };
  }

  if (!hasFrameworks) return;
  for (const line of versionChanges(folder)) print(line);
  const load = await loaderIn(folder, scratch);
  confineTo(loopback.url);
  // The frameworks log each tool and call that they reject.
  for (const level of ["log", "info", "warn", "error"] as const) console[level] = () => {};
  for (const client of clients.filter((id): id is FrameworkRoute => id in FRAMEWORKS))
    yield {
      client,
      observations: await observeAll(frameworkBatches, () => FRAMEWORKS[client](load, loopback.url)),
    };
}
