// Runs the real clients against a mock model, and lists where Wiretype differs: npm run drift -- --help

import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { compare, type Recording } from "./compare.ts";

const USAGE = `Usage: npm run drift -- [options] [CATALOG or FOLDER]…

  --client ID     only this client; may be repeated
  --out DIR       keep the recordings in DIR, one file for each client
  --compare DIR   run no client, and compare the recordings in DIR
  --show N        how many differences of each kind to list (default 10)

  --modelled      install the frameworks at the versions that Wiretype models, not the newest
  --folder DIR    install nothing, and use the packages in DIR/node_modules and DIR/python
  --generate N    how many tools to generate (default 300)
  --seed N        the seed for them (default 1)
  --no-calls      generate no calls, which is quicker

Exit code: 0 if nothing differs, 1 if something does, 2 if it could not run.`;

const print = (line: string): boolean => process.stdout.write(`${line}\n`);

function readRecordings(folder: string, clients?: string[]): Recording[] {
  const ids =
    clients ?? readdirSync(folder).flatMap((name) => (name.endsWith(".json") ? basename(name, ".json") : []));
  if (ids.length === 0) throw new Error(`${folder} has no recordings.`);
  return ids.map((id) => JSON.parse(readFileSync(join(folder, `${id}.json`), "utf8")));
}

async function main(scratch: string): Promise<number> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      help: { type: "boolean" },
      client: { type: "string", multiple: true },
      out: { type: "string" },
      compare: { type: "string" },
      show: { type: "string", default: "10" },
      modelled: { type: "boolean", default: false },
      folder: { type: "string" },
      generate: { type: "string", default: "300" },
      seed: { type: "string", default: "1" },
      "no-calls": { type: "boolean" },
    },
  });
  if (values.help) {
    print(USAGE);
    return 0;
  }
  for (const flag of ["show", "generate", "seed"] as const)
    if (!/^\d+$/.test(values[flag])) throw new Error(`--${flag} takes a whole number.`);
  if (values.out) mkdirSync(values.out, { recursive: true });

  const options = {
    clients: values.client,
    paths: positionals,
    generate: Number(values.generate),
    seed: Number(values.seed),
    withCalls: !values["no-calls"],
    modelled: values.modelled,
    folder: values.folder,
  };
  const recordings = values.compare
    ? readRecordings(values.compare, values.client)
    : (await import("./record.ts")).record(options, scratch, print);
  let differences = 0;
  for await (const recording of recordings) {
    if (values.out)
      writeFileSync(join(values.out, `${recording.client}.json`), `${JSON.stringify(recording)}\n`);
    differences += await compare(recording, Number(values.show), print);
  }
  print(differences === 0 ? "Nothing that is modelled differs." : `Differences in all: ${differences}.`);
  return differences === 0 ? 0 : 1;
}

const scratch = mkdtempSync(join(tmpdir(), "wiretype-drift-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(2));
const exitCode = await main(scratch).catch((error: Error) => {
  process.stderr.write(`${error.message}\n`);
  return 2;
});
// The mock is still listening, and the frameworks leave timers running.
process.stdout.write("", () => process.exit(exitCode));
