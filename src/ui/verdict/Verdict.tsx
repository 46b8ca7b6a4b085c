import { ChevronDown } from "lucide-react";
import { type ReactNode, Suspense, useState } from "react";
import { type Case, isOwnCode, PAYLOAD_NOUNS } from "../../case/case.ts";
import { isUnchecked } from "../../engine/findings/unchecked.ts";
import { shownStatement } from "../compute/call.ts";
import { isFinal, type Results, useResults } from "../compute/results.ts";
import { converterLabel } from "../header/converters.ts";
import { lazy } from "../layout/lazy.tsx";
import { useSelection, useWork } from "../state/case-store.ts";
import { Message } from "../widgets/Message.tsx";
import { Badge } from "../widgets/Tone.tsx";
import { NextStep } from "./NextStep.tsx";
import type { Statement } from "./outcome.ts";
import { SetAside } from "./SetAside.tsx";

const Evidence = lazy(() => import("./Evidence.tsx"));

interface Headline
  extends Pick<Statement, "tone" | "badge" | "message">,
    Partial<Pick<Statement, "basis" | "source">> {
  label: string;
}

type Inputs = Pick<
  Results,
  "call" | "analysis" | "setup" | "tool" | "toolIndex" | "catalog" | "schemaProblems"
>;

export function useStatement(): Statement | undefined {
  return shownStatement(useResults("call", "analysis", "toolIndex"), useSelection("focus", "shownFinding"));
}

/** What happened to the call or the result, in one sentence, above everything else. */
export function Verdict(): ReactNode {
  const inputs = useResults("call", "analysis", "setup", "tool", "toolIndex", "catalog", "schemaProblems");
  const selection = useSelection("converter", "direction");
  const { code } = useWork("code");
  const [showsEvidence, setShowsEvidence] = useState(false);
  const { converter } = selection;
  const { call, setup } = inputs;
  const { result } = call;
  const statement = useStatement();
  const isCodeEdited = isOwnCode(converter) && setup !== null && setup.code !== code[converter];
  const { tone, label, badge, message, basis, source } = headlineOf(inputs, selection, statement);
  const shownTone = isCodeEdited && tone === "ok" ? "waiting" : tone;
  return (
    <section className="verdict" data-tone={shownTone} aria-label="Verdict">
      <div
        className="verdict-line"
        role="status"
        aria-busy={call.pending || (result !== undefined && !isFinal(inputs))}
        data-testid={result && "call-outcome"}
        data-outcome={result && label}
      >
        <Badge tone={shownTone}>{badge ?? label}</Badge>
        <Message as="p" data-testid={call.error && "error"} text={message} />
        <NextStep finding={statement?.finding} />
        {basis && (
          <button
            type="button"
            className="basis"
            title="How this is known"
            aria-expanded={showsEvidence}
            onClick={() => setShowsEvidence(!showsEvidence)}
          >
            <strong>{basis}</strong> {isCodeEdited ? "your code before its last edit" : source}
            <ChevronDown aria-hidden />
          </button>
        )}
      </div>
      <SetAside />
      <Suspense>
        {showsEvidence && basis && result && statement && <Evidence verdict={result} statement={statement} />}
      </Suspense>
    </section>
  );
}

function headlineOf(
  inputs: Inputs,
  { converter, direction }: Pick<Case, "converter" | "direction">,
  statement: Statement | undefined,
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
  const hasUncheckedTool = analysis.findings.some((each) => each.severity === "error" && isUnchecked(each));
  if (result && statement?.tone === "ok" && hasUncheckedTool) {
    const message = `Nothing in this tool stops the ${noun}, but a tool that was not checked could block it.`;
    return { tone: "warning", label: result.outcome, message, basis: "not checked", source: "other tools" };
  }
  if (result && statement) return { ...statement, label: result.outcome };
  if (error)
    return { tone: "error", label: "stopped", message: `This ${noun} could not be simulated. ${error}` };
  if (catalog.problem) return waiting("no verdict", "The catalog cannot be read. Fix it to get a verdict.");
  if (inputs.schemaProblems.some(({ index }) => index === inputs.toolIndex))
    return waiting("no verdict", "Your edit of the schema is not applied yet. Finish it to get a verdict.");
  if (!setup)
    return waiting("waiting", `${converterLabel(converter)} has not run yet. Read it, then press Run.`);
  if (problem) return waiting("no verdict", `The ${noun} cannot be read. ${problem.message}`);
  if (!tool && catalog.current) return waiting("waiting", "Open or paste a catalog that has a tool.");
  return waiting("waiting", `Following the ${noun}…`);
}
