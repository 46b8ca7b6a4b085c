import type { ReactNode } from "react";
import { converterLabel } from "../header/converters.ts";
import { useWorkspace, type Workspace } from "../state/workspace.ts";
import { Message } from "../widgets/Message.tsx";
import { Badge, type Tone } from "../widgets/Tone.tsx";
import { FollowUp } from "./FollowUp.tsx";
import { CERTAINTY_NOTES, toneOf } from "./outcome.ts";

/** Beyond this, a headline would fill the page. */
const LONG_MESSAGE = 130;

/** What became of the call, in one sentence, above everything else. */
export function Verdict(): ReactNode {
  const workspace = useWorkspace();
  const { result, pending } = workspace.call;
  const { tone, label, message } = result
    ? { tone: toneOf(result), label: result.outcome, message: result.message }
    : withoutResult(workspace);
  return (
    <section className="verdict" data-tone={tone} aria-label="Verdict">
      <div
        className="verdict-line"
        role="status"
        aria-busy={pending}
        data-testid={result && "call-outcome"}
        data-outcome={result?.outcome}
      >
        <Badge tone={tone}>{label}</Badge>
        <p data-testid={workspace.call.error && "error"} data-long={message.length > LONG_MESSAGE}>
          <Message text={message} />
        </p>
        {result && (
          <span className="certainty" title={CERTAINTY_NOTES[result.certainty]}>
            Simulated client · {result.certainty}
          </span>
        )}
      </div>
      <FollowUp callIsAtFault={tone === "error"} />
    </section>
  );
}

function withoutResult({ call, setup, state, tool, catalog }: Workspace): {
  tone: Tone;
  label: string;
  message: string;
} {
  if (call.error)
    return { tone: "error", label: "stopped", message: `This call could not be followed. ${call.error}` };
  const waiting = (message: string) => ({ tone: "waiting" as const, label: "waiting", message });
  if (!setup)
    return waiting(`The ${converterLabel(state.converter)} has not run yet. Read it, then press Run.`);
  if (call.problem) return waiting("The call is not valid JSON yet.");
  if (!tool && (catalog.summary || catalog.problem))
    return waiting("Open or paste a catalog that has a tool.");
  return waiting("Following the call…");
}
