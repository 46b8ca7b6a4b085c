import type { ReactNode } from "react";
import { atLine, type Gap } from "../../sandbox/protocol.ts";
import { Message } from "../widgets/Message.tsx";
import "./own.css";

/** What could not be checked of a pasted server. */
export function Gaps({ gaps = [] }: { gaps?: Gap[] }): ReactNode {
  if (gaps.length === 0) return null;
  return (
    <ul className="callout-box own-gaps" data-tone="warning" aria-label="What is not checked">
      {gaps.map((gap, index) => (
        <li key={index}>
          <Message text={atLine(gap)} />
        </li>
      ))}
    </ul>
  );
}
