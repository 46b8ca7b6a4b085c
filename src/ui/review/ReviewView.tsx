import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { baselineOf } from "../../case/case.ts";
import { CLIENT_LABELS } from "../../engine/clients/ids.ts";
import { type Proof, proofOf } from "../../engine/findings/proof.ts";
import type { ReviewItem } from "../../engine/findings/review/types.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { FindingText, ShowCall } from "../findings/FindingRow.tsx";
import { usePlace, useWork } from "../state/case-store.ts";
import { useRememberedScroll } from "../state/memory.ts";
import { Empty } from "../widgets/Empty.tsx";
import { count, Message } from "../widgets/Message.tsx";
import { Paged } from "../widgets/Paged.tsx";
import { Progress } from "../widgets/Progress.tsx";
import { Badge, type Tone } from "../widgets/Tone.tsx";
import { BaselinePicker } from "./BaselinePicker.tsx";
import { useReview } from "./useReview.ts";

type Row = ReviewItem & { proof?: Proof<ToolEntry> };

/** What a change fixed and what it broke, with the calls that prove it. */
export default function ReviewView(): ReactNode {
  const baseline = baselineOf({ ...useWork("review"), ...usePlace("converter") });
  const scroller = useRememberedScroll("review");
  const { results, whole, sides, done, total, obstacle } = useReview(baseline);
  const reviews = results.filter((review) => review !== undefined);
  const rowsOf = (list: "broke" | "fixed"): Row[] => {
    const [earlier = [], tools = []] = [sides?.before.catalog.tools, sides?.after.catalog.tools];
    const ofTools = results.flatMap((review, index) =>
      (review?.[list] ?? []).map((row) => ({
        ...row,
        proof: proofOf(tools, { kind: "review", row, index, earlier }),
      })),
    );
    // Those of the catalog as a whole come first.
    const all = whole?.[list === "broke" ? "findings" : "fixed"] ?? [];
    const ofCatalog = all
      .slice(0, all.length - ofTools.length)
      .map((finding) => ({ finding, before: null, after: null }));
    return [...ofCatalog, ...ofTools].sort(
      (a, b) => Number(b.finding.severity === "error") - Number(a.finding.severity === "error"),
    );
  };
  const tally = (["changed", "added", "removed", "same"] as const).flatMap((status) => {
    const amount = reviews.filter((review) => review.status === status).length;
    return amount > 0 ? `${count(amount, "tool")} ${status === "same" ? "the same" : status}` : [];
  });
  return (
    <div className="view" data-testid="review" aria-busy={!whole && !obstacle}>
      <BaselinePicker baseline={baseline} />
      {obstacle ? (
        <Empty tone="warning" title="There is nothing to compare yet">
          <p role="alert" data-testid="error">
            <Message text={obstacle} />
          </p>
        </Empty>
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        <section ref={scroller} className="cards" aria-label="Review" tabIndex={0}>
          <Outcomes isFinal={whole !== undefined} title="Broke" tone="error" items={rowsOf("broke")} />
          <Outcomes isFinal={whole !== undefined} title="Fixed" tone="ok" items={rowsOf("fixed")} />
          <p className="hint">{tally.join(", ")}</p>
        </section>
      )}
      <Progress done={done} total={total} />
    </div>
  );
}

function Outcomes({
  title,
  tone,
  items,
  isFinal,
}: {
  title: string;
  tone: Tone;
  items: Row[];
  isFinal: boolean;
}): ReactNode {
  const errors = items.filter(({ finding }) => finding.severity === "error").length;
  return (
    <details className="card" open={items.length > 0} data-testid={`review-${title.toLowerCase()}`}>
      <summary>
        <Badge tone={items.length > 0 ? tone : "neutral"}>{title}</Badge>
        <span className="card-title">
          {items.length === 0
            ? isFinal
              ? "Nothing"
              : "Checking…"
            : `${count(errors, "error")}, ${count(items.length - errors, "warning")}`}
        </span>
      </summary>
      <Paged name={`review ${title}`} items={items}>
        {(item) => <ItemRow item={item} />}
      </Paged>
    </details>
  );
}

function ItemRow({ item: { finding, before, after, proof } }: { item: Row }): ReactNode {
  return (
    <>
      <FindingText finding={finding} proof={proof} />
      <div className="actions">
        {before && after && before !== after && (
          <span
            className="outcome-change"
            title={
              finding.client ? `In ${CLIENT_LABELS[finding.client]}` : "In a client that changes nothing"
            }
          >
            {before} <ArrowRight aria-label="then" /> <strong>{after}</strong>
          </span>
        )}
        <ShowCall finding={finding} proof={proof} />
      </div>
      {finding.witness && <code className="witness">{JSON.stringify(finding.witness)}</code>}
    </>
  );
}
