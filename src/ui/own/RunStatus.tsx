import type { ReactNode } from "react";
import type { OwnCodeId } from "../../case/case.ts";
import { count, joinWords } from "../../engine/text.ts";
import { atLine } from "../../sandbox/protocol.ts";
import { zodImportedBy } from "../../sandbox/recognize.ts";
import { type RanCode, useResults } from "../compute/results.ts";
import { useCheckReport } from "../compute/useCheckReport.ts";
import { navigate } from "../state/history.ts";
import { Message } from "../widgets/Message.tsx";
import { Gaps } from "./Gaps.tsx";
import { SLOTS } from "./slots.ts";

/** The outcome of running the code in a slot. */
export function RunStatus({ id, code }: { id: OwnCodeId; code: string }): ReactNode {
  const { own, analysis, setup } = useResults("own", "analysis", "setup");
  const [problem, ran] = [own.problems[id], own.ran[id]];
  const causes = useCheckReport().causes.filter(({ severity }) => severity !== "info").length;
  if (problem && !own.running) {
    return (
      <p className="callout-box" data-tone="error" role="alert" data-testid="error">
        <Message text={atLine(problem)} />
      </p>
    );
  }
  const isCurrent = !own.running && ran?.code === code;
  const isShown = isCurrent && ran.catalog && setup?.converter === id && analysis.complete;
  return (
    <>
      {isCurrent && <Gaps gaps={ran.gaps} />}
      <div className="changes">
        <p className="grow hint" role="status">
          <Message text={own.running ? "Running…" : describeState(id, code, ran)} />
        </p>
        {isShown && (
          <button type="button" className="button small" onClick={() => navigate({ view: "summary" })}>
            {causes > 0 ? `Show ${count(causes, "cause")}` : "Show the summary"}
          </button>
        )}
      </div>
    </>
  );
}

function describeState(id: OwnCodeId, code: string, ran: RanCode | undefined): string {
  if (!ran)
    return `${SLOTS[id].hint} Nothing runs until you press Run, and then in a sandbox, with no network.`;
  if (ran.code !== code) return "Edited since it last ran. Press Run to update the results.";
  const imported = zodImportedBy(code);
  const versions = [`zod ${imported ?? ran.zod}`, ...(ran.catalog ? [`SDK ${ran.ownSdk ?? ran.sdk}.x`] : [])];
  const outcome = ran.catalog ? `gave ${count(ran.catalog.tools.length, "tool")}` : "applies in every view";
  const other = imported ? "" : ` If your project has zod ${ran.zod === 4 ? 3 : 4}, choose it above.`;
  const lowLevel =
    id === "own-server" && ran.inside?.length === 0
      ? " They hold no zod schemas, so calls are checked against the published schemas."
      : "";
  return `This code ran with ${joinWords(versions)}, and ${outcome}.${lowLevel}${other}`;
}
