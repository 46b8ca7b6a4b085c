import type { ReactNode } from "react";
import type { Digits } from "../../engine/json/digits.ts";
import { joinPointer, type Path } from "../../engine/json/pointer.ts";
import type { Json } from "../../engine/json/value.ts";
import type { Tone } from "./feedback.tsx";
import { printJson, rangeOf } from "./print-json.ts";

export interface JsonContent {
  value: Json;
  digits?: Digits;
  marked?: { path: Path }[];
}

type Props = JsonContent & { label: string; tone?: Tone; maxLines?: number };

const TOKEN = /("(?:[^"\\]|\\.)*":?|[{}[\],]+)/;

/** Read-only JSON that needs no editor, with the lines of some values marked. */
export function JsonBlock({ label, value, digits, marked = [], tone, maxLines = 400 }: Props): ReactNode {
  const printed = printJson(value, digits);
  // A mark on the whole value would show nothing.
  const ranges = marked
    .map(({ path }) => rangeOf(printed, joinPointer("", ...path)))
    .filter(({ first }) => first > 1);
  const lines = printed.text.split("\n");
  const isMarked = (line: number): boolean => ranges.some(({ first, last }) => first <= line && line <= last);
  return (
    <figure className="json" aria-label={label}>
      {lines.slice(0, maxLines).map((line, index) => (
        <div
          key={index}
          ref={index + 1 === ranges[0]?.first ? reveal : undefined}
          data-tone={isMarked(index + 1) ? tone : undefined}
        >
          {line.split(TOKEN).map(token)}
        </div>
      ))}
      {lines.length > maxLines && <div>… {lines.length - maxLines} more lines</div>}
    </figure>
  );
}

/** Scrolls only the block's own pane, where `scrollIntoView` would also move the page. */
function reveal(line: HTMLElement | null): void {
  const pane = line?.closest(".step-body");
  if (line && pane) pane.scrollTop = line.offsetTop - pane.clientHeight / 3;
}

function token(text: string, index: number): ReactNode {
  if (index % 2 === 0) return text;
  const kind = text.startsWith('"') ? (text.endsWith(":") ? "key" : "string") : "mark";
  return (
    <span key={index} className={`json-${kind}`}>
      {text}
    </span>
  );
}
