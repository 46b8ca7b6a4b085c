import type { ReactNode } from "react";
import type { OwnCodeId } from "../../case/case.ts";
import { count, joinWords } from "../../engine/text.ts";
import { messageWithLine } from "../../sandbox/protocol.ts";
import { ZOD_3_ONLY, zodImportedBy } from "../../sandbox/recognize.ts";
import { type RanCode, useResults } from "../compute/results.ts";
import { useCheckReport } from "../compute/useCheckReport.ts";
import { useSelection } from "../state/case-store.ts";
import { navigate } from "../state/history.ts";
import { Button } from "../widgets/controls.tsx";
import { ErrorBox, Message } from "../widgets/feedback.tsx";
import { SLOTS } from "./slots.ts";
import "./own.css";

/** Shows the outcome of running one piece of pasted code. */
export function RunStatus({ id, code }: { id: OwnCodeId; code: string }): ReactNode {
  const { own, analysis, setup } = useResults("own", "analysis", "setup");
  const [problem, ran] = [own.problems[id], own.ran[id]];
  const causes = useCheckReport().causes.filter(({ severity }) => severity !== "info").length;
  const { zod } = useSelection("zod");
  const [oldName] = (zod === 4 && !zodImportedBy(code) && ZOD_3_ONLY.exec(code)) || [];
  const hint = oldName ? `\`${oldName}\` is from zod 3, and zod 4 is chosen. Choose 3.x above.` : "";
  if (problem && !own.running)
    return <ErrorBox text={`${messageWithLine(problem)} ${hint && `(${hint})`}`} />;
  const isCurrent = !own.running && ran?.code === code;
  const isShown = isCurrent && ran.catalog && setup?.converter === id && analysis.complete;
  const gaps = isCurrent ? [...ran.gaps.map(messageWithLine), hint].filter(Boolean) : [];
  return (
    <>
      {gaps.length > 0 && (
        <ul className="callout-box own-gaps" data-tone="warning" aria-label="What is not checked">
          {gaps.map((gap, index) => (
            <Message as="li" key={index} text={gap} />
          ))}
        </ul>
      )}
      <div className="changes">
        <Message
          as="p"
          className="grow hint"
          role="status"
          text={own.running ? "Running…" : describeState(id, code, ran)}
        />
        {isShown && (
          <Button
            label={causes > 0 ? `Show ${count(causes, "cause")}` : "Show the summary"}
            onClick={() => navigate({ view: "summary" })}
          />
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
