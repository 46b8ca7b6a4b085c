import type { ReactNode } from "react";
import { type Case, isOwnCode, PAYLOAD_NOUNS } from "../../case/case.ts";
import { clientLabel, pin } from "../../engine/clients/ids.ts";
import { isFinal, type Results, useResults } from "../compute/results.ts";
import { converterLabel } from "../header/converters.ts";
import { useSelection, useWork } from "../state/case-store.ts";
import { Message } from "../widgets/Message.tsx";
import { Badge, type Tone } from "../widgets/Tone.tsx";
import { FollowUp } from "./FollowUp.tsx";
import { CERTAINTY_NOTES, riskOf, toneOf } from "./outcome.ts";

/** A message longer than this is too long for a headline. */
const LONG_MESSAGE = 130;

interface Headline {
  tone: Tone;
  label: string;
  message: string;
}

type Inputs = Pick<Results, "call" | "analysis" | "setup" | "tool" | "toolIndex" | "catalog">;

/** What happened to the call or the result, in one sentence, above everything else. */
export function Verdict(): ReactNode {
  const inputs = useResults("call", "analysis", "setup", "tool", "toolIndex", "catalog");
  const selection = useSelection("converter", "direction");
  const { converter } = selection;
  const { code } = useWork("code");
  const { call, analysis, setup } = inputs;
  const { result } = call;
  const isCodeEdited = isOwnCode(converter) && setup !== null && setup.code !== code[converter];
  const { tone, label, message } = headlineOf(inputs, selection);
  const shownTone = isCodeEdited && tone === "ok" ? "waiting" : tone;
  const caveat = isCodeEdited
    ? "From your code before its last edit"
    : !analysis.complete && result?.outcome !== "blocked" && "Checking the other tools…";
  return (
    <section className="verdict" data-tone={shownTone} aria-label="Verdict">
      <div
        className="verdict-line"
        role="status"
        aria-busy={call.pending || (result !== undefined && !isFinal(inputs))}
        data-testid={result && "call-outcome"}
        data-outcome={result && label}
      >
        <Badge tone={shownTone}>{label}</Badge>
        <Message
          as="p"
          data-testid={call.error && "error"}
          data-long={message.length > LONG_MESSAGE}
          text={message}
        />
        {result && label !== "pending" && (
          <span className="certainty" title={CERTAINTY_NOTES[result.certainty]}>
            {caveat || `${clientLabel(pin(result.client))}, simulated · ${result.certainty}`}
          </span>
        )}
      </div>
      <FollowUp hasCallError={tone === "error"} />
    </section>
  );
}

function headlineOf(
  inputs: Inputs,
  { converter, direction }: Pick<Case, "converter" | "direction">,
): Headline {
  const noun = PAYLOAD_NOUNS[direction];
  const { call, analysis, setup, tool, catalog } = inputs;
  const { result, problem, error } = call;
  const waiting = (label: string, message: string): Headline => ({ tone: "waiting", label, message });
  if (result?.outcome === "delivered" && !analysis.complete)
    return waiting(
      "pending",
      `Nothing in this tool stops the ${noun}. Checking whether another tool blocks it…`,
    );
  if (result)
    return {
      tone: riskOf(inputs) ? "warning" : toneOf(result),
      label: result.outcome,
      message: result.message,
    };
  if (error)
    return { tone: "error", label: "stopped", message: `This ${noun} could not be simulated. ${error}` };
  if (catalog.problem) return waiting("no verdict", "The catalog cannot be read. Fix it to get a verdict.");
  if (!setup)
    return waiting("waiting", `The ${converterLabel(converter)} has not run yet. Read it, then press Run.`);
  if (problem) return waiting("no verdict", `The ${noun} cannot be read. ${problem.message}`);
  if (!tool && catalog.current) return waiting("waiting", "Open or paste a catalog that has a tool.");
  return waiting("waiting", `Following the ${noun}…`);
}
