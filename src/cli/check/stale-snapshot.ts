import { existsSync } from "node:fs";
import { isGenerated, snapshotText } from "../../engine/catalog/snapshot.ts";
import type { Catalog } from "../../engine/catalog/types.ts";
import { code, HIDDEN, joinSome } from "../../engine/text.ts";
import { shellWord } from "../fix-command.ts";
import { catalogOf } from "../input.ts";
import { secretsOf } from "../sources/server-secrets.ts";
import { openSaved } from "../sources/source.ts";

const MAX_NAMES = 5;

/** What a snapshot's file lacks, in words, or undefined if it is current. Its layout and line ends do not count. */
export async function describeStaleness(path: string, current: Catalog): Promise<string | undefined> {
  if (!existsSync(path)) return `${code(path)} does not exist.`;
  const saved = await catalogOf(await openSaved(path));
  if (comparable(saved) === comparable(current)) return undefined;
  const toolText = ({ tools }: Catalog, name: string): string =>
    comparable({ format: "", problems: [], tools: tools.filter((tool) => tool.name === name) });
  const names = [...new Set([...current.tools, ...saved.tools].map(({ name }) => name))];
  const changed = names.filter((name) => toolText(saved, name) !== toolText(current, name)).map(code);
  return `${code(path)} is out of date${changed.length > 0 ? `, in ${joinSome(changed, MAX_NAMES)}` : ""}.`;
}

/** A default that is generated for each list would make every snapshot stale. */
function comparable(catalog: Catalog): string {
  return snapshotText(catalog).replace(/(?<="default": )"?([\w:.+-]+)"?/g, (whole, value) =>
    isGenerated(value) ? "generated" : whole,
  );
}

/** Flags whose values are never printed, since a key in them may look like any word. */
const PRIVATE_FLAGS = ["--url", "--header"];

/** The command line of `snapshot --check` without that flag, and with its secrets hidden. */
export function updateCommand(args: string[]): string {
  const words = args.toSpliced(args.indexOf("--check"), 1);
  const secrets = secretsOf({ command: "", args: words });
  const shown = words.map((word, index) => {
    const flag = PRIVATE_FLAGS.find((each) => word.startsWith(`${each}=`));
    if (flag) return `${flag}=${HIDDEN}`;
    return PRIVATE_FLAGS.includes(words[index - 1] ?? "") ? HIDDEN : secrets.hide(word);
  });
  return ["wiretype", ...shown.map(shellWord)].join(" ");
}
