import { spawn } from "node:child_process";
import { InvalidArgumentError } from "commander";
import { readInput } from "../input.ts";
import { type CommonFlags, DEFAULT_PORT, Subcommand } from "../options.ts";
import { InputError, note } from "../output.ts";
import { countSources, openSource } from "../sources/source.ts";

interface Flags extends CommonFlags {
  port?: number;
  open: boolean;
}

function portNumber(value: string): number {
  if (/^\d+$/.test(value) && Number(value) <= 65_535) return Number(value);
  throw new InvalidArgumentError("Give a port from 0 to 65535; 0 picks a free one.");
}

export const serve = new Subcommand("serve")
  .description("serve the playground on 127.0.0.1 with a catalog loaded (the default command)")
  .examples("wiretype", "wiretype tools.json --port 8080 --no-open", "wiretype --inside -- node server.js")
  .option(
    "--port <number>",
    `the port (default: ${DEFAULT_PORT}, or a free one if that is taken)`,
    portNumber,
  )
  .option("--no-open", "do not open a browser")
  .againstOption()
  .insideOption()
  .commonOptions()
  .action(async (argument: string | undefined, flags: Flags) => {
    const { startLiveServer } = flags.inside ? await import("../serve/live-server.ts") : {};
    const live = startLiveServer?.(argument, flags);
    const inside = (await live?.start)?.source;
    const source =
      inside ?? (countSources(argument, flags) > 0 ? await openSource(argument, flags) : undefined);
    try {
      if (!source && flags.against !== undefined)
        throw new InputError("`--against` needs the current release too: a file, or a server.");
      const input = source && (await readInput(source, flags, { keepsLogs: true }));
      const { servePlayground } = await import("../serve/server.ts");
      const url = await servePlayground(input, live, flags.port);
      process.stdout.write(`${url}\n`);
      note(`Serving the playground${input ? ` with ${input.source.name}` : ""}. Press Ctrl+C to stop.`);
      if (flags.open) openBrowser(url);
    } catch (error) {
      await inside?.close?.();
      throw error;
    }
  });

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer.exe" };

function openBrowser(url: string): void {
  spawn(OPENERS[process.platform] ?? "xdg-open", [url], { detached: true, stdio: "ignore" })
    // Without a browser, the printed address is enough.
    .on("error", () => {})
    .unref();
}
