import type { Case } from "../../case/case.ts";
import { lengthWarning } from "../../case/length.ts";
import { hideCredentials } from "../../case/minimal-case.ts";
import { chosenTool, noteProblems, readInput, readPayload } from "../input.ts";
import { type CallFlags, type CommonFlags, DEFAULT_BASE, Subcommand } from "../options.ts";
import { InputError, note, print } from "../output.ts";
import { openSource } from "../sources/source.ts";

interface Flags extends CommonFlags, CallFlags {
  base: string;
  onlyTool?: boolean;
}

export const link = new Subcommand("link")
  .description("print a permalink that holds the catalog and a call")
  .examples(`wiretype link tools.json --tool search --args '{"query":"x"}' --only-tool`)
  .option("--tool <name>", "the tool to call")
  .option("--args <json>", "the call's arguments, as a JSON object")
  .clientOption("the client that sends it (default: claude-code)")
  .againstOption(["tool", "args", "onlyTool"])
  .option("--only-tool", "leave the other tools out of the link")
  .baseOption("it")
  .commonOptions()
  .action(async (argument: string | undefined, flags: Flags) => {
    const input = await readInput(await openSource(argument, flags), flags);
    const { onlyTool, permalink, withCall } = await import("../permalink.ts");
    const { tools } = input.catalog;
    const isAboutTool = flags.tool !== undefined || flags.args !== undefined || flags.onlyTool;
    const tool = isAboutTool
      ? (chosenTool(input, flags) ?? (tools.length === 1 ? tools[0] : undefined))
      : undefined;
    if (isAboutTool && !tool) throw new InputError("Name the tool with `--tool NAME`.");

    let state: Case = { ...input.state, client: flags.client ?? input.state.client };
    if (tool && tool.name !== state.tool)
      state = { ...state, tool: tool.name, occurrence: 0, shownCall: null };
    if (tool && flags.args !== undefined) state = withCall(state, tool.name, readPayload(flags.args, "call"));
    if (tool && flags.onlyTool) state = onlyTool(state, tool, tools);
    const catalog = hideCredentials(state.catalog, JSON.stringify(tools));
    const url = await permalink(flags.base, { ...state, catalog });

    noteProblems(input);
    print(`${url}\n`);
    const warning = lengthWarning(url);
    if (warning) note(warning);
    if (flags.base === DEFAULT_BASE && process.stdout.isTTY)
      note("This opens while `wiretype` runs on this machine; `--base URL` names a hosted playground.");
  });
