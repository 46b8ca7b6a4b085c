import type { Readable } from "node:stream";

export const SHOWN_LINES = 10;
const KEPT_CHARACTERS = 64 * 1024;
/** A frame of a JavaScript, JVM, Python or Go stack. */
const STACK_FRAME = /^\s+at \S|^\s+File ".*", line \d|^\s+\S+\.go:\d+/;
const HEADLINE = /^\s*(?:[\w.$]*(?:Error|Exception)\b|panic:|fatal\b|thread .* panicked)/i;

/** Collects the end of a stream. */
export function tailOf(stream: Readable): () => string {
  let text = "";
  stream.setEncoding("utf8").on("data", (chunk: string) => {
    text += chunk;
    // The rest of a line that is cut goes too: it may be half of a secret.
    if (text.length > KEPT_CHARACTERS) text = text.slice(-KEPT_CHARACTERS / 2).replace(/^.*/, "");
  });
  return () => text;
}

/** The last lines of a log. A crash's own message stays among them, however long its stack and its details. */
export function lastWords(log: string): string[] {
  const lines = log
    .split(/\r?\n/)
    .filter((line) => line.trim() !== "")
    .filter((line, index, all) => !STACK_FRAME.test(line) || !STACK_FRAME.test(all[index - 1] ?? ""));
  const headline = lines.findLastIndex((line) => HEADLINE.test(line));
  const shown =
    headline < 0 || headline >= lines.length - SHOWN_LINES
      ? lines.slice(-SHOWN_LINES)
      : [...lines.slice(headline, headline + SHOWN_LINES - 3), "…", ...lines.slice(-2)];
  return shown.map((line) => line.slice(0, 300));
}
