import type { ReactNode } from "react";
import type { Finding } from "../../engine/report/types.ts";
import { converterLabel } from "../header/converters.ts";
import { select } from "../state/case-store.ts";
import { caseOfFinding } from "../state/navigation.ts";
import { useWorkspace, type Workspace } from "../state/workspace.ts";
import { Message } from "../widgets/Message.tsx";
import { Badge, type Tone, ToneIcon } from "../widgets/Tone.tsx";
import { CERTAINTY_NOTES, toneOf } from "./outcome.ts";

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
        <p data-testid={workspace.call.error && "error"}>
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

/** The next thing worth a look: a way past a broken source, an error that this call does not show, or a converter. */
function FollowUp({ callIsAtFault }: { callIsAtFault: boolean }): ReactNode {
  const { state, analysis, toolIndex, inspection, setup, tool } = useWorkspace();
  if (!setup && state.view !== "own") {
    return <Offer tone="info" text="" label="Show the code" onAccept={() => select({ view: "own" })} />;
  }
  if (
    inspection.value?.failure?.message.includes("$ref") &&
    state.danglingRefs === "error" &&
    /^(faithful|resilient)$/.test(state.converter)
  ) {
    const text = "The conversion can go on if a dangling `$ref` is read as “anything”.";
    return (
      <Offer tone="info" text={text} label="Read it so" onAccept={() => select({ danglingRefs: "any" })} />
    );
  }
  const error = callIsAtFault ? undefined : pickError(analysis.byTool[toolIndex], state.client);
  if (error) {
    const label = error.witness ? "Show call" : "Show findings";
    const patch = () => (error.witness ? caseOfFinding(error) : { view: "findings" as const });
    return (
      <Offer
        tone="error"
        text={`Elsewhere in this tool: ${error.message}`}
        label={label}
        onAccept={() => select(patch())}
      />
    );
  }
  if (state.converter !== "none" || !tool) return null;
  const text =
    "These schemas are checked as they are. If your server turns them into zod first, see what that does.";
  return (
    <Offer
      tone="info"
      text={text}
      label="Try a converter"
      onAccept={() => select({ converter: "faithful", stages: null })}
    />
  );
}

function pickError(findings: Finding[] = [], client: Finding["client"]): Finding | undefined {
  const errors = findings.filter(({ severity }) => severity === "error");
  return errors.find((finding) => finding.client === null || finding.client === client) ?? errors[0];
}

interface OfferProps {
  tone: Tone;
  text: string;
  label: string;
  onAccept(): void;
}

function Offer({ tone, text, label, onAccept }: OfferProps): ReactNode {
  return (
    <div className="verdict-more">
      {text && <ToneIcon tone={tone} />}
      <p>
        <Message text={text} />{" "}
        <button type="button" className="link-button" onClick={onAccept}>
          {label}
        </button>
      </p>
    </div>
  );
}
