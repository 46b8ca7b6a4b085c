import { ChevronDown } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { describeShares, describeTokens } from "../../engine/catalog/cost-text.ts";
import { clientLabel } from "../../engine/clients/ids.ts";
import { valueAt } from "../../engine/json/pointer.ts";
import { count } from "../../engine/text.ts";
import { fromEntry } from "../../runtime/entries.ts";
import { useResults } from "../compute/results.ts";
import { useRequest } from "../compute/tasks.ts";
import { background } from "../compute/workers.ts";
import { Badge } from "../widgets/feedback.tsx";
import "./heading.css";

const HINTS = {
  readOnlyHint: "read-only",
  destructiveHint: "destructive",
  idempotentHint: "idempotent",
  openWorldHint: "open world",
};

/** A Markdown heading, such as "## Purpose", says little, so it counts only if there is no other text. */
function firstSentence(description: string): string | undefined {
  const text = description.replace(/^ *#{1,6} .*$/gm, "").trim() || description.replace(/^[\s#]+/, "");
  return text.split(/(?<=\.)\s|\n(?! *[a-z])/, 1)[0];
}

/** The tool's name, description, hints and cost in one line, which opens to show the description whole. */
export function ToolHeading(): ReactNode {
  const { tool, inspection } = useResults("tool", "inspection");
  const extras = useMemo(() => tool && fromEntry(tool).extras, [tool]);
  const cost = useRequest(background, "costs", tool && [tool]).value?.[0];
  if (!tool) return null;
  const written = tool.description;
  const view = inspection.pending ? null : inspection.value?.view;
  const sent = view?.description ?? written;
  // A client may put a text in front, and may cut the end.
  const start = Math.max(0, sent.indexOf(written.slice(0, 40)));
  let kept = 0;
  while (kept < written.length && written[kept] === sent[start + kept]) kept++;
  const removed = written.slice(kept).trim();
  return (
    <details className="tool-heading" data-testid="tool-description">
      <summary>
        <h2>{tool.name}</h2>
        <span className="grow">{firstSentence(written) || "No description"}</span>
        {view && sent.trim() !== written.trim() && (
          <Badge tone={removed ? "warning" : "info"}>
            {clientLabel(view.client)} {removed ? `cuts it after ${count(kept, "character")}` : "adds to it"}
          </Badge>
        )}
        {Object.entries(HINTS).map(
          ([hint, label]) =>
            valueAt(extras ?? {}, `/annotations/${hint}`) === true && <small key={hint}>{label}</small>,
        )}
        <span>{cost && describeTokens(cost.tokens)}</span>
        <ChevronDown aria-hidden />
      </summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <section aria-label="Description" tabIndex={0}>
        <ins>{sent.slice(0, start)}</ins>
        {written.slice(0, kept)}
        <ins>{sent.slice(start + kept)}</ins>
        <del>{removed}</del>
      </section>
      <p className="hint">
        {cost && `The tool's tokens, as published: ${describeShares([cost]).join(", ")}.`}
      </p>
    </details>
  );
}
