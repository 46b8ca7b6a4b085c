import type { ReactNode } from "react";
import { type Case, PAYLOAD_NOUNS } from "../../case/case.ts";
import type { Finding } from "../../engine/findings/types.ts";
import { isUnchecked } from "../../engine/findings/unchecked.ts";
import { changesBetween } from "../../engine/pipeline/changes.ts";
import { isResult, type Results, useResults } from "../compute/results.ts";
import { chooseConverter, setSelection, useSelection } from "../state/case-store.ts";
import { navigate } from "../state/history.ts";
import { reproduceFinding, showReproduction } from "../state/reproductions.ts";
import { useIsStory } from "../story/Story.tsx";
import { LinkButton } from "../widgets/buttons.tsx";
import { Message } from "../widgets/Message.tsx";
import { type Tone, ToneIcon } from "../widgets/Tone.tsx";
import { riskOf } from "./outcome.ts";

interface Offer {
  tone: Tone;
  text: string;
  label?: string;
  run?(): void;
}

interface Situation extends Pick<Results, "setup" | "analysis" | "tool" | "toolIndex" | "call"> {
  selection: Pick<Case, "view" | "converter" | "client" | "danglingRefs" | "oneOf">;
  isStory: boolean;
}

const SHOW_SUMMARY = { label: "Show the summary", run: () => navigate({ view: "summary" }) };

/** Suggested next steps, below the verdict. */
export function FollowUp({ hasCallError }: { hasCallError: boolean }): ReactNode {
  const situation: Situation = {
    ...useResults("setup", "analysis", "tool", "toolIndex", "call"),
    selection: useSelection("view", "converter", "client", "danglingRefs", "oneOf"),
    isStory: useIsStory(),
  };
  const offers = [
    waitingCode(situation),
    tolerateError(situation),
    tryResilient(situation),
    resultAdvice(situation),
    !hasCallError && otherError(situation),
    !resultAdvice(situation) && tryConverter(situation),
  ].filter((offer) => !!offer);
  if (offers.length === 0) return null;
  return (
    <ul className="verdict-more">
      {offers.map((offer) => (
        <li key={offer.text}>
          <ToneIcon tone={offer.tone} />
          <p>
            <Message text={offer.text} />{" "}
            {offer.label && <LinkButton label={offer.label} onClick={offer.run} />}
          </p>
        </li>
      ))}
    </ul>
  );
}

function waitingCode({ setup, selection }: Situation): Offer | null {
  if (setup || selection.view === "own") return null;
  return {
    tone: "info",
    text: "Pasted code never runs by itself.",
    label: "Show the code",
    run: () => navigate({ view: "own" }),
  };
}

/** Offers an option that tolerates an error in the source schema. Only `faithful` and `resilient` need one. */
function tolerateError({ selection, analysis, toolIndex }: Situation): Offer | null {
  if (selection.converter !== "faithful" && selection.converter !== "resilient") return null;
  const has = (rule: string): boolean =>
    analysis.byTool[toolIndex]?.some((finding) => finding.rule === rule) ?? false;
  const offer = (text: string, change: Partial<Case>): Offer => ({
    tone: "info",
    text,
    label: "Read it so",
    run: () => setSelection(change),
  });
  if (selection.danglingRefs === "error" && has("source/dangling-ref")) {
    return offer("The conversion can go on if a dangling `$ref` is read as “anything”.", {
      danglingRefs: "any",
    });
  }
  if (selection.oneOf === "exact" && has("source/unsatisfiable")) {
    return offer("A `oneOf` whose branches overlap lets calls through if it is read as `anyOf`.", {
      oneOf: "any",
    });
  }
  return null;
}

/** Offers the `resilient` converter when the client sends JSON as a string, which no schema change can prevent. */
function tryResilient({ selection, call: { result } }: Situation): Offer | null {
  if (!result || isResult(result)) return null;
  if (selection.converter !== "faithful" || !result.sent || result.outcome === "delivered") return null;
  if (!changesBetween(result.intended, result.sent).some(({ kind }) => kind === "stringified")) return null;
  return {
    tone: "info",
    text: "This client sends the argument as JSON text. `resilient` parses such text on the server.",
    label: "Try resilient",
    run: () => setSelection({ converter: "resilient" }),
  };
}

/** What to change so that a rejected result gets through. */
function resultAdvice({ call: { result } }: Situation): Offer | null {
  if (!result || !isResult(result) || !result.advice) return null;
  // A lost answer is fixed in the handler, not in a schema.
  if (result.outcome === "altered") return { tone: "info", text: result.advice };
  const { rejectedBy } = result;
  const focus = { pointer: rejectedBy?.pointer ?? "", schema: "output", by: "other" } as const;
  const edit = { label: "Edit the schema", run: () => navigate({ view: "catalog", focus }) };
  const isInOutput = !rejectedBy || rejectedBy.schema === "output";
  return { tone: "info", text: result.advice, ...(isInOutput ? edit : SHOW_SUMMARY) };
}

/** Points to other problems, so that one good call does not suggest that all is well. */
function otherError(situation: Situation): Offer | null {
  const { selection, analysis, toolIndex, isStory } = situation;
  const own = analysis.byTool[toolIndex]?.filter(({ severity }) => severity === "error") ?? [];
  const error = own.find(({ client }) => client === null || client === selection.client) ?? own[0];
  const actionFor = (finding: Finding): Pick<Offer, "label" | "run"> =>
    finding.witness
      ? {
          label: `Show ${PAYLOAD_NOUNS[finding.schema]}`,
          run: () => showReproduction(reproduceFinding(finding)),
        }
      : SHOW_SUMMARY;
  if (error && isUnchecked(error)) return { tone: "warning", text: error.message, ...SHOW_SUMMARY };
  if (error)
    return { tone: "error", text: `This tool has an error too: ${error.message}`, ...actionFor(error) };
  const risk = riskOf(situation);
  if (risk) return { tone: "warning", text: risk.message, ...actionFor(risk) };
  const errors = analysis.findings.filter(({ severity }) => severity === "error");
  // The introductory example has its own text that says where to look next.
  if (errors.length === 0 || isStory) return null;
  return errors.every(isUnchecked)
    ? {
        tone: "warning",
        text: "Other tools were not checked, and one of them could block this call.",
        ...SHOW_SUMMARY,
      }
    : { tone: "error", text: "The rest of the catalog has errors.", ...SHOW_SUMMARY };
}

function tryConverter({ selection, tool }: Situation): Offer | null {
  if (selection.converter !== "none" || !tool) return null;
  return {
    tone: "info",
    text: "Checked as published. Does your server turn these schemas into zod first?",
    label: "Try a converter",
    run: () => chooseConverter("faithful"),
  };
}
