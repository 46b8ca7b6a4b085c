import type { ReactNode } from "react";
import type { Finding } from "../../engine/findings/types.ts";
import { changeText } from "../../engine/formats/change-text.ts";
import { changedElsewhere } from "../../engine/formats/summary.ts";
import { adviceLabel, adviceText, shownChange } from "../../engine/report/advice.ts";
import { Message } from "../widgets/Message.tsx";

/** A row of a description list: what to do about a finding, with the before and after of a change that was tried. */
export function CauseAdvice({ finding }: { finding: Finding }): ReactNode {
  const change = shownChange(finding);
  const text = change && changeText(change);
  return (
    <>
      <dt>{adviceLabel(finding)}</dt>
      <dd>
        <Message
          as="p"
          className="cause-advice"
          text={`${adviceText(finding)} ${changedElsewhere(finding)}`}
        />
        {text && (
          <div className="advice-change" data-testid="advice-change">
            <span>Before</span> <del>{text.before}</del>
            <span>After</span> <ins>{text.after}</ins>
          </div>
        )}
      </dd>
    </>
  );
}
