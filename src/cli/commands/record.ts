import { Subcommand } from "../options.ts";
import { InputError } from "../output.ts";

export const record = new Subcommand("record")
  .description("run a stdio server for a real client, and log their messages for `check`")
  .examples("wiretype record --output calls.jsonl -- node server.js")
  .usage("--output <file> -- command...")
  .requiredOption("--output <file>", "append the messages to this file, which only you can read")
  .action(async ({ command, output }: { command?: string[]; output: string }) => {
    if (!command?.length) throw new InputError("Give the server's command after `--`.");
    await (await import("../record/relay.ts")).relay(command, output);
  });
