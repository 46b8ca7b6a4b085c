import { Command } from "commander";
import type { Tool } from "../../engine/catalog/types.ts";
import type { ClientId } from "../../engine/clients/ids.ts";
import { messageOf } from "../../engine/errors.ts";
import type { FixedTool } from "../../engine/fixes/types.ts";
import { inertLines } from "../../engine/formats/plain-text.ts";
import { sweep } from "../../engine/run/runner.ts";
import { fromEntry } from "../../runtime/entries.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { chosenClients, noteProblems } from "../input.ts";
import { addEngineOptions, clientsOption, type EngineFlags, examples } from "../options.ts";
import { note, print, withProgress } from "../output.ts";
import { type Session, withEngine } from "../session.ts";

interface Flags extends EngineFlags {
  client?: ClientId[];
}

export const fix = addEngineOptions(
  new Command("fix")
    .description("print the catalog with every repair that keeps what its tools accept")
    .addOption(clientsOption())
    .addHelpText(
      "after",
      examples(
        "wiretype fix tools.json > fixed.json",
        "wiretype fix tools.yaml --client claude-code --client codex",
      ),
    ),
).action((argument: string | undefined, flags: Flags) =>
  withEngine(argument, flags, (session) => run(session, flags)),
);

async function run(session: Session, flags: Flags): Promise<void> {
  const { engine, task } = session;
  const clients = chosenClients(session, flags.client) ?? session.state.clients;
  const fixTool = (tool: ToolEntry) =>
    engine
      .request("fixTool", { tool, setup: task.setup, clients })
      .catch((error) => ({ tool, failure: messageOf(error) }));
  const results = await withProgress("Fixing", (watch) => sweep(engine, task.catalog.tools, fixTool, watch));
  const changed = new Map<number, Tool>();
  const left: FixedTool["left"] = [];
  let applied = 0;
  noteProblems(session);
  for (const [index, result] of results.entries()) {
    const { name } = result.tool;
    if ("failure" in result) {
      note(`Left \`${name}\` as it is: ${result.failure}`);
      continue;
    }
    for (const { title, pointer } of result.applied) note(`Fixed ${placeOf(name, pointer)}: ${title}`);
    if (result.applied.length > 0) changed.set(index, fromEntry(result.tool));
    applied += result.applied.length;
    left.push(...result.left);
  }
  const { replaceTools } = await import("../../engine/catalog/edit.ts");
  const text = replaceTools(session.source.text, changed);
  print(process.stdout.isTTY ? inertLines(text) : text);
  noteReasons(left);
  note(
    `Fixes applied: ${applied}.${left.length > 0 ? ` Findings left: ${left.length}; \`wiretype check\` lists them, and the playground lets you choose among patches.` : ""}`,
  );
}

/** Each reason once, at the first place that it holds for. */
function noteReasons(left: FixedTool["left"]): void {
  const places = new Map<string, Set<string>>();
  for (const {
    finding: { tool, pointer },
    reason,
  } of left) {
    places.set(reason, (places.get(reason) ?? new Set<string>()).add(placeOf(tool, pointer)));
  }
  for (const [reason, [first, ...others]] of places) {
    note(`Left ${first}${others.length > 0 ? ` and ${others.length} more` : ""}: ${reason}`);
  }
}

function placeOf(tool: string, pointer: string): string {
  return `\`${tool}\`${pointer && ` at ${pointer}`}`;
}
