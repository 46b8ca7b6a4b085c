import { Command, InvalidArgumentError } from "commander";
import { DEFAULT_PORT } from "../address.ts";
import { type Input, readInput } from "../input.ts";
import {
  addCommonOptions,
  type CommonFlags,
  DEFAULT_TOOL_TIMEOUT_SECONDS,
  examples,
  insideOption,
} from "../options.ts";
import { note } from "../output.ts";
import type { ObservedServer } from "../sources/inside.ts";
import { hasSource, openSource } from "../sources/source.ts";

interface Flags extends CommonFlags {
  inside?: boolean;
  port?: number;
  open: boolean;
}

function portNumber(value: string): number {
  if (/^\d+$/.test(value) && Number(value) <= 65_535) return Number(value);
  throw new InvalidArgumentError("Give a port from 0 to 65535; 0 picks a free one.");
}

export const serve = addCommonOptions(
  new Command("serve")
    .description("serve the playground on 127.0.0.1 with a catalog loaded (the default command)")
    .option(
      "--port <number>",
      `the port (default: ${DEFAULT_PORT}, or a free one if that is taken)`,
      portNumber,
    )
    .option("--no-open", "do not open a browser")
    .addOption(insideOption())
    .addHelpText(
      "after",
      examples(
        "wiretype",
        "wiretype tools.json --port 8080 --no-open",
        "wiretype --inside -- node server.js",
      ),
    ),
).action(run);

async function run(argument: string | undefined, flags: Flags): Promise<void> {
  const toolTimeout = DEFAULT_TOOL_TIMEOUT_SECONDS;
  const inside = flags.inside
    ? await (await import("../sources/inside.ts")).openInside(
        argument,
        { ...flags, toolTimeout },
        { isInteractive: true },
      )
    : undefined;
  const source = inside ?? (hasSource(argument, flags) ? await openSource(argument, flags) : undefined);
  try {
    await servePage(source && (await readInput(source, flags)), inside?.observed, flags);
  } catch (error) {
    await inside?.close?.();
    throw error;
  }
}

async function servePage(
  input: Input | undefined,
  observed: ObservedServer | undefined,
  flags: Flags,
): Promise<void> {
  const [{ servePlayground }, { followCase }, { openBrowser }] = await Promise.all([
    import("../serve/server.ts"),
    import("../serve/served-case.ts"),
    import("../serve/browser.ts"),
  ]);
  const url = await servePlayground(input && { ...followCase(input), observed }, flags.port);
  process.stdout.write(`${url}\n`);
  note(`Serving the playground${input ? ` with ${input.source.name}` : ""}. Press Ctrl+C to stop.`);
  if (flags.open) openBrowser(url);
}
