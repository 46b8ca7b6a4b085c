import { ChevronDown } from "lucide-react";
import { type ReactNode, Suspense, useState } from "react";
import { type Case, isOwnCode, PAYLOAD_NOUNS } from "../../case/case.ts";
import { bareId } from "../../engine/clients/ids.ts";
import type { Finding } from "../../engine/findings/types.ts";
import { isUnchecked } from "../../engine/findings/unchecked.ts";
import { count } from "../../engine/text.ts";
import { shownStatement } from "../compute/call.ts";
import { isFinal, useHasUnappliedEdit, useResults } from "../compute/results.ts";
import { useCanPatch } from "../fixes/useCanPatch.ts";
import { converterLabel } from "../header/converters.ts";
import { showDialog } from "../layout/dialogs.ts";
import { lazy } from "../layout/lazy.tsx";
import { useExampleDespiteList } from "../schema/stages.ts";
import { setSelection, useSelection, useWork } from "../state/case-store.ts";
import { navigate } from "../state/history.ts";
import { Button, LinkButton } from "../widgets/controls.tsx";
import { Badge, Message } from "../widgets/feedback.tsx";
import type { Statement } from "./outcome.ts";

const Evidence = lazy(() => import("./Evidence.tsx"));

type Headline = Pick<Statement, "tone" | "message"> & Partial<Statement> & { label: string };

export function useStatement(): Statement | undefined {
  return shownStatement(useResults("call", "analysis", "toolIndex"), useSelection("focus", "shownFinding"));
}

/** What happened to the call or the result, in one sentence, above everything else. */
export function Verdict(): ReactNode {
  const { call, analysis, setup } = useResults("call", "analysis", "setup");
  const { converter } = useSelection("converter");
  const { code } = useWork("code");
  const [showsEvidence, setShowsEvidence] = useState(false);
  const { result } = call;
  const statement = useStatement();
  const { tone, label, badge, message, basis, source } = useHeadline(statement);
  const isCodeEdited = isOwnCode(converter) && setup !== null && setup.code !== code[converter];
  const shownTone = isCodeEdited && tone === "ok" ? "waiting" : tone;
  return (
    <section className="verdict" data-tone={shownTone} aria-label="Verdict">
      <div
        className="verdict-line"
        role="status"
        aria-busy={call.pending || (result !== undefined && !isFinal({ call, analysis }))}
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

function useHeadline(statement: Statement | undefined): Headline {
  const { call, analysis, setup, tool, catalog } = useResults("call", "analysis", "setup", "tool", "catalog");
  const { converter, direction } = useSelection("converter", "direction");
  const isUnapplied = useHasUnappliedEdit();
  const noun = PAYLOAD_NOUNS[direction];
  const { result, problem, error } = call;
  const waiting = (label: string, message: string): Headline => ({ tone: "waiting", label, message });
  const passes = `Nothing in this tool stops the ${noun}`;
  if (result?.outcome === "delivered" && !analysis.complete)
    return waiting("pending", `${passes}. Checking whether another tool blocks it…`);
  const hasUncheckedTool = analysis.findings.some((each) => each.severity === "error" && isUnchecked(each));
  if (result && statement?.tone === "ok" && hasUncheckedTool) {
    const message = `${passes}, but a tool that was not checked could block it.`;
    return { tone: "warning", label: result.outcome, message, basis: "not checked", source: "other tools" };
  }
  if (result && statement) return { ...statement, label: result.outcome };
  if (error)
    return { tone: "error", label: "stopped", message: `This ${noun} could not be simulated. ${error}` };
  if (catalog.problem) return waiting("no verdict", "The catalog cannot be read. Fix it to get a verdict.");
  if (isUnapplied)
    return waiting("no verdict", "Your edit of the schema is not applied yet. Finish it to get a verdict.");
  if (!setup)
    return waiting("waiting", `${converterLabel(converter)} has not run yet. Read it, then press Run.`);
  if (problem) return waiting("no verdict", `The ${noun} cannot be read. ${problem.message}`);
  if (!tool && catalog.current) return waiting("waiting", "Open or paste a catalog that has a tool.");
  return waiting("waiting", `Following the ${noun}…`);
}

/** The one most useful action for the verdict on screen, if there is one. `finding` is what the verdict names. */
function NextStep({ finding }: { finding: Finding | undefined }): ReactNode {
  const { setup, call, analysis, toolIndex } = useResults("setup", "call", "analysis", "toolIndex");
  const { view, converter, danglingRefs, oneOf } = useSelection("view", "converter", "danglingRefs", "oneOf");
  const canPatch = useCanPatch();
  const { result } = call;
  if (!setup)
    return view !== "own" && <Button label="Show the code" onClick={() => navigate({ view: "own" })} />;
  if (!result) return null;
  if (finding?.fix && !finding.hasZodAdvice && canPatch)
    return <Button label="Fix…" onClick={() => showDialog({ kind: "fix", finding })} />;

  const offer = (label: string, title: string, change: Partial<Case>): ReactNode => (
    <Button label={label} title={title} onClick={() => setSelection(change)} />
  );
  // Only these two converters stop at an error in the source schema.
  const stopsAt = (rule: string): boolean =>
    ["faithful", "resilient"].includes(converter) &&
    Boolean(analysis.byTool[toolIndex]?.some((each) => each.rule === rule));
  if (danglingRefs === "error" && stopsAt("source/dangling-ref"))
    return offer("Read it as anything", "Let a dangling $ref accept any value", { danglingRefs: "any" });
  if (oneOf === "exact" && stopsAt("source/unsatisfiable"))
    return offer("Read oneOf as anyOf", "Accept a value that matches several branches", { oneOf: "any" });
  if (converter === "faithful" && result.subject.firing?.isText && result.outcome !== "delivered")
    return offer("Try resilient", "This converter parses JSON text on the server", {
      converter: "resilient",
    });
  return null;
}

/** Says that the verdict is about one finding alone, and leads back to the tool with all its problems. */
function SetAside(): ReactNode {
  const { analysis, tool, toolIndex, inspection } = useResults("analysis", "tool", "toolIndex", "inspection");
  const { client, shownFinding: shown } = useSelection("client", "shownFinding");
  // A list that this tool fails is not set aside.
  const isListSetAside = useExampleDespiteList() !== null && !inspection.value?.failure;
  if (!shown) return null;
  const locations = (analysis.byTool[toolIndex] ?? [])
    .filter((each) => each.severity !== "info" && bareId(each.client ?? client) === bareId(client))
    .filter(({ rule, pointer }) => rule !== shown.rule || pointer !== shown.pointer);
  const isBlocked = analysis.blockers.some((each) => each.client === client && each.tool !== tool?.name);
  const amount = new Set(locations.map(({ pointer }) => pointer)).size + Number(isBlocked || isListSetAside);
  if (amount === 0) return null;
  return (
    <p className="set-aside hint" data-testid="set-aside">
      An example of <code>{shown.rule}</code>, with {count(amount, "other problem")} set aside.{" "}
      <LinkButton label="Show the tool as it is" onClick={() => navigate({ shownFinding: null })} />
    </p>
  );
}
