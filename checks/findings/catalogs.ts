import { join } from "node:path";
import type { Catalog, Tool } from "../../src/engine/catalog/types.ts";
import { CLIENT_IDS, DEFAULT_CLIENTS } from "../../src/engine/clients/ids.ts";
import { analyzeTool } from "../../src/engine/findings/analyze-tool.ts";
import { CONVERTER_IDS } from "../../src/engine/hosts/converters/ids.ts";
import { getConverter } from "../../src/engine/hosts/converters/registry.ts";
import { runCall } from "../../src/engine/pipeline/call.ts";
import { prepareTool } from "../../src/engine/pipeline/prepare.ts";
import { runResult } from "../../src/engine/pipeline/result.ts";
import { analyze } from "../../src/engine/run/library.ts";
import { samplesFor } from "../../src/engine/samples/index.ts";
import { jsonFilesIn } from "../directory.ts";
import { type Check, catalogAt } from "./tally.ts";

const HEALTHY = ["everything.json", "filesystem.json", "memory.json"];

function toolsIn(sharedDir: string): { tool: Tool; name: string }[] {
  const directory = join(sharedDir, "catalogs");
  const named = (file: string, { tools }: Catalog) =>
    tools.map((tool) => ({ tool, name: `${file} ${tool.name}` }));
  return jsonFilesIn(directory).flatMap((file) => named(file, catalogAt(join(directory, file))));
}

export const validSamples: Check = async (sharedDir, tally) => {
  const tools = toolsIn(sharedDir);
  const served = tools.filter(({ tool }) => samplesFor(tool).some(({ valid }) => valid)).length;
  tally.expect(served >= tools.length * 0.99, "at least 99% of tools get a valid sample");
  return `${served} of ${tools.length} tools`;
};

export const witnessesReplay: Check = async (sharedDir, tally) => {
  for (const { tool, name } of toolsIn(sharedDir)) {
    for (const converter of CONVERTER_IDS) {
      // Every route meets the real schemas. Behind each converter too, they would take several times as long.
      const clients = converter === "none" ? CLIENT_IDS : DEFAULT_CLIENTS;
      const { findings } = await analyzeTool(tool, { converter, clients });
      const prepared = await prepareTool(tool, getConverter(converter), {});
      for (const { rule, severity, schema, pointer, client, witness, outcome, message } of findings) {
        const place = `${name} ${pointer} with ${converter}: ${rule}`;
        if (rule === "analysis/stopped") tally.expect(false, `${place}: ${message}`);
        if (!witness && severity === "error") tally.expect(false, `${place} is an error without a witness`);
        if (!witness) continue;
        const replay = schema === "output" ? runResult : runCall;
        const replayed = await replay(prepared, client ?? "spec", JSON.parse(JSON.stringify(witness)));
        tally.expect(replayed.outcome === outcome, `${place} claims ${outcome}, but is ${replayed.outcome}`);
      }
    }
  }
  return "every client, and every converter with the default clients";
};

export const healthyCatalogs: Check = async (sharedDir, tally) => {
  for (const file of HEALTHY) {
    const { findings } = await analyze(catalogAt(join(sharedDir, "catalogs", file)));
    const error = findings.find(({ severity }) => severity === "error");
    tally.expect(!error, `${file} has an error: ${error?.message}`);
  }
  return undefined;
};
