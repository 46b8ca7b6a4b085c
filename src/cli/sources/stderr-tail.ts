import type { Readable } from "node:stream";

export const SHOWN_LINES = 10;
const KEPT_CHARACTERS = 64 * 1024;
/** A frame of a JavaScript, JVM, Python or Go stack. */
const STACK_FRAME = /^\s+at \S|^\s+File ".*", line \d|^\s+\S+\.go:\d+/;
const ERROR_LINE = /^\s*(?:[\w.$]*(?:Error|Exception)\b|panic:|fatal\b|thread .* panicked)/i;

/** Collects the end of a stream. */
export function tailOf(stream: Readable): () => string {
  let text = "";
  stream.setEncoding("utf8").on("data", (chunk: string) => {
    text += chunk;
    // Drop the rest of a cut line too, because it may be half of a secret.
    if (text.length > KEPT_CHARACTERS) text = text.slice(-KEPT_CHARACTERS / 2).replace(/^.*/, "");
  });
  return () => text;
}

/** The last lines of a log. They include a crash's error message, even after a long stack trace. */
export function lastLines(log: string): string[] {
  const lines = log
    .split(/\r?\n/)
    .filter((line) => line.trim() !== "")
    .filter((line, index, all) => !STACK_FRAME.test(line) || !STACK_FRAME.test(all[index - 1] ?? ""));
  const errorLine = lines.findLastIndex((line) => ERROR_LINE.test(line));
  const shown =
    errorLine < 0 || errorLine >= lines.length - SHOWN_LINES
      ? lines.slice(-SHOWN_LINES)
      : [...lines.slice(errorLine, errorLine + SHOWN_LINES - 3), "…", ...lines.slice(-2)];
  return shown.map((line) => line.slice(0, 300));
}
