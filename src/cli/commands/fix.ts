import { Command } from "commander";
import type { Tool } from "../../engine/catalog/types.ts";
import type { ClientId } from "../../engine/clients/ids.ts";
import { messageOf } from "../../engine/errors.ts";
import { inertLines } from "../../engine/report/formats/plain-text.ts";
import { type Session, withEngine } from "../engine/session.ts";
import { chosenClients, noteProblems } from "../input.ts";
import { addEngineOptions, clientsOption, type EngineFlags, examples } from "../options.ts";
import { note, withProgress } from "../output.ts";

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
  const clients = chosenClients(session, flags.client);
  const results = await withProgress("Fixing", session.catalog.tools, (tool) =>
    session.ask("fix", { tool, clients }).catch((error) => ({ tool, failure: messageOf(error) })),
  );
  const changed = new Map<number, Tool>();
  let [applied, left] = [0, 0];
  noteProblems(session);
  for (const [index, result] of results.entries()) {
    const { name } = result.tool;
    if ("failure" in result) {
      note(`Left \`${name}\` as it is: ${result.failure}`);
      continue;
    }
    for (const { title, pointer } of result.applied)
      note(`Fixed \`${name}\`${pointer && ` at ${pointer}`}: ${title}`);
    if (result.applied.length > 0) changed.set(index, result.tool);
    applied += result.applied.length;
    left += result.left.length;
  }
  const { replaceTools } = await import("../../engine/catalog/edit.ts");
  const text = replaceTools(session.source.text, changed);
  process.stdout.write(process.stdout.isTTY ? inertLines(text) : text);
  note(
    `Fixes applied: ${applied}.${left > 0 ? ` Findings left: ${left}; \`wiretype check\` lists them.` : ""}`,
  );
}
