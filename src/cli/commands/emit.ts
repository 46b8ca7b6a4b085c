import type { ClientId } from "../../engine/clients/ids.ts";
import { noteProblems } from "../input.ts";
import { type EngineFlags, Subcommand } from "../options.ts";
import { EXIT, InputError, note, printJson, withProgress } from "../output.ts";
import { withEngine } from "../session.ts";

export const emit = new Subcommand("emit")
  .description("print what is published or, with a client, what its model sees")
  .examples("wiretype emit tools.json --converter faithful", "wiretype emit --client codex -- node server.js")
  .clientOption("the client whose model's view to print")
  .insideOption()
  .option("--sent", "print what the agent or framework sends, even if its provider rejects it")
  .engineOptions()
  .action((argument: string | undefined, flags: EngineFlags & { client?: ClientId; sent?: boolean }) =>
    withEngine(argument, flags, async (session) => {
      const client = flags.client ?? session.source.defaults.client;
      if (flags.sent && !client) throw new InputError("`--sent` needs a `--client`.");
      const { emitCatalog } = await import("../../engine/run/calls.ts");
      const { tools, omitted, rejection, digits } = await withProgress("Publishing", (watch) =>
        emitCatalog(session.engine, { ...session.task, client, sent: flags.sent }, watch),
      );
      noteProblems(session);
      for (const { name, reason } of omitted) note(`Left out \`${name}\`: ${reason}`);
      if (rejection) note(`These tools are sent, but no model sees them. ${rejection}`);
      printJson({ tools }, digits);
      if (omitted.some(({ isUnchecked }) => isUnchecked)) process.exitCode = EXIT.findings;
    }),
  );
