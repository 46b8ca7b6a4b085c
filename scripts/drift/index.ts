// Runs the real frameworks against a mock model, and lists where Wiretype differs: npm run drift -- --help

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { describeDifference } from "../../checks/difference.ts";
import type { FrameworkRoute } from "../../src/engine/clients/frameworks/routes.ts";
import { loadRoute } from "../../src/engine/clients/load.ts";
import { AGENTS } from "./agents.ts";
import { generateTools } from "./generate.ts";
import { confineTo, type Loopback, startLoopback } from "./loopback.ts";
import { observe, type Trial } from "./observe.ts";
import { borrow, install, type Load, loaderIn, versionChanges } from "./packages.ts";
import { predict } from "./predict.ts";
import { readCatalogs, trialsOf } from "./trials.ts";

const USAGE = `Usage: npm run drift -- [options] [CATALOG or FOLDER]…

  --modelled      install the versions that Wiretype models, not the newest
  --folder DIR    install nothing, and use the packages in DIR/node_modules
  --client ID     only this route; may be repeated
  --generate N    how many schemas to generate (default 300)
  --seed N        the seed for them (default 1)
  --no-calls      compare names and schemas alone, which is quicker

Exit code: 0 if nothing differs, 1 if something does, 2 if it could not run.`;

/** Tools in one request. */
const BATCH = 30;
/** Differences shown for one route and one source of tools. */
const MOST_SHOWN = 10;

const print = (line: string): boolean => process.stdout.write(`${line}\n`);

function readOptions() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      help: { type: "boolean" },
      modelled: { type: "boolean" },
      folder: { type: "string" },
      client: { type: "string", multiple: true, default: Object.keys(AGENTS) },
      generate: { type: "string", default: "300" },
      seed: { type: "string", default: "1" },
      "no-calls": { type: "boolean" },
    },
  });
  const unknown = values.client.find((id) => !Object.hasOwn(AGENTS, id));
  if (unknown)
    throw new Error(`${unknown} is no framework route. Choose from ${Object.keys(AGENTS).join(", ")}.`);
  for (const flag of ["generate", "seed"] as const)
    if (!/^\d+$/.test(values[flag])) throw new Error(`--${flag} takes a whole number.`);
  return { ...values, client: values.client as FrameworkRoute[], paths: positionals };
}

/** Prints how far one route agrees on the trials of some catalogs, and gives the number of differences. */
async function compare(
  id: FrameworkRoute,
  what: string,
  catalogs: [name: string, trials: Trial[]][],
  load: Load,
  loopback: Loopback,
): Promise<number> {
  const route = await loadRoute(id);
  const tally = { tools: { all: 0, alike: 0 }, calls: { all: 0, alike: 0 } };
  const differences: string[] = [];
  const count = (kind: keyof typeof tally, subject: string, difference: string | undefined): void => {
    tally[kind].all++;
    if (difference === undefined) tally[kind].alike++;
    else differences.push(`  ${subject}: ${difference}`);
  };
  for (const [name, trials] of catalogs) {
    for (let start = 0; start < trials.length; start += BATCH) {
      const batch = trials.slice(start, start + BATCH);
      const fates = await observe(batch, () => AGENTS[id](load, loopback.url), loopback);
      for (const [index, real] of fates.entries()) {
        const trial = batch[index] as Trial;
        const ours = predict(route, trial);
        const subject = `${name}, ${trial.tool.name}`;
        count("tools", subject, describeDifference(ours.sent, real.sent));
        for (const [nth, received] of real.received.slice(0, ours.received.length).entries()) {
          const difference = describeDifference(ours.received[nth] ?? null, received);
          count(
            "calls",
            `${subject}, called with ${JSON.stringify(trial.calls[nth]).slice(0, 120)}`,
            difference,
          );
        }
      }
    }
  }
  const { tools, calls } = tally;
  print(
    `${id}, ${what}: ${tools.alike} of ${tools.all} tools and ${calls.alike} of ${calls.all} calls agree`,
  );
  for (const line of differences.slice(0, MOST_SHOWN)) print(line);
  if (differences.length > MOST_SHOWN) print(`  and ${differences.length - MOST_SHOWN} more`);
  return differences.length;
}

async function main(folder: string): Promise<number> {
  const options = readOptions();
  if (options.help) {
    print(USAGE);
    return 0;
  }
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 22 || (major === 22 && minor < 13))
    throw new Error(`The frameworks need Node 22.13 or later, and this is ${process.versions.node}.`);

  const withCalls = !options["no-calls"];
  const generated = generateTools(Number(options.generate), Number(options.seed));
  const sources: Record<string, [string, Trial[]][]> = {
    catalogs: readCatalogs(options.paths).map(([name, tools]) => [name, trialsOf(tools, withCalls)]),
    generated: generated.length > 0 ? [[`seed ${options.seed}`, trialsOf(generated, withCalls)]] : [],
  };
  if (options.folder) borrow(folder, options.folder);
  else install(folder, options.modelled ? "modelled" : "newest");
  for (const line of versionChanges(folder)) print(line);

  const [load, loopback] = await Promise.all([loaderIn(folder), startLoopback()]);
  confineTo(loopback.url);
  // The frameworks log each tool and call that they reject.
  for (const level of ["log", "info", "warn", "error"] as const) console[level] = () => {};
  let differences = 0;
  for (const id of options.client) {
    for (const [what, catalogs] of Object.entries(sources))
      if (catalogs.length > 0) differences += await compare(id, what, catalogs, load, loopback);
  }
  loopback.close();
  print(differences === 0 ? "Nothing differs." : `Differences in all: ${differences}.`);
  return differences === 0 ? 0 : 1;
}

const folder = mkdtempSync(join(tmpdir(), "wiretype-drift-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(2));
const exitCode = await main(folder).catch((error: Error) => {
  process.stderr.write(`${error.message}\n`);
  return 2;
});
// The frameworks leave timers running.
process.stdout.write("", () => process.exit(exitCode));
