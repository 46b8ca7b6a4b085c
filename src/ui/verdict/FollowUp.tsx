import type { ReactNode } from "react";
import type { Case } from "../../case/case.ts";
import { select } from "../state/case-store.ts";
import { caseOfFinding } from "../state/navigation.ts";
import { useWorkspace, type Workspace } from "../state/workspace.ts";
import { STORY_EXAMPLE } from "../story/examples.ts";
import { count, Message } from "../widgets/Message.tsx";
import { type Tone, ToneIcon } from "../widgets/Tone.tsx";

interface Offer {
  tone: Tone;
  text: string;
  label: string;
  change(): Partial<Case>;
}

/** What is worth a look next, below the verdict. */
export function FollowUp({ callIsAtFault }: { callIsAtFault: boolean }): ReactNode {
  const workspace = useWorkspace();
  const offers = [
    waitingCode(workspace),
    leniency(workspace),
    !callIsAtFault && otherError(workspace),
    converter(workspace),
  ];
  if (!offers.some(Boolean)) return null;
  return (
    <ul className="verdict-more">
      {offers.map(
        (offer) =>
          offer && (
            <li key={offer.label}>
              <ToneIcon tone={offer.tone} />
              <p>
                <Message text={offer.text} />{" "}
                <button type="button" className="link-button" onClick={() => select(offer.change())}>
                  {offer.label}
                </button>
              </p>
            </li>
          ),
      )}
    </ul>
  );
}

function waitingCode({ setup, state }: Workspace): Offer | null {
  if (setup || state.view === "own") return null;
  return {
    tone: "info",
    text: "Pasted code never runs by itself.",
    label: "Show the code",
    change: () => ({ view: "own" }),
  };
}

/** A way past a fault of the source, for the converters that are exact enough to trip over it. */
function leniency({ state, analysis, toolIndex }: Workspace): Offer | null {
  if (state.converter !== "faithful" && state.converter !== "resilient") return null;
  const has = (rule: string): boolean =>
    analysis.byTool[toolIndex]?.some((finding) => finding.rule === rule) ?? false;
  const offer = (text: string, change: Partial<Case>): Offer => ({
    tone: "info",
    text,
    label: "Read it so",
    change: () => change,
  });
  if (state.danglingRefs === "error" && has("source/dangling-ref")) {
    return offer("The conversion can go on if a dangling `$ref` is read as “anything”.", {
      danglingRefs: "any",
    });
  }
  if (state.oneOf === "exact" && has("source/unsatisfiable")) {
    return offer("A `oneOf` whose branches overlap lets calls through if it is read as `anyOf`.", {
      oneOf: "any",
    });
  }
  return null;
}

/** One call that goes well must not pass for a clean bill of health. */
function otherError(workspace: Workspace): Offer | null {
  const { state, analysis, toolIndex } = workspace;
  const own = analysis.byTool[toolIndex]?.filter(({ severity }) => severity === "error") ?? [];
  const error = own.find(({ client }) => client === null || client === state.client) ?? own[0];
  const showFindings = { label: "Show findings", change: (): Partial<Case> => ({ view: "findings" }) };
  if (error) {
    const action = error.witness
      ? { label: "Show call", change: () => caseOfFinding(workspace, error) }
      : showFindings;
    return { tone: "error", text: `This tool has an error too: ${error.message}`, ...action };
  }
  const amount = analysis.findings.filter(({ severity }) => severity === "error").length;
  // The story's own text says where to look next.
  if (amount === 0 || state.catalogName === STORY_EXAMPLE.file) return null;
  return { tone: "error", text: `The rest of the catalog has ${count(amount, "error")}.`, ...showFindings };
}

function converter({ state, tool }: Workspace): Offer | null {
  if (state.converter !== "none" || !tool) return null;
  return {
    tone: "info",
    text: "Checked as published. Does your server turn these schemas into zod first?",
    label: "Try a converter",
    change: () => ({ converter: "faithful", stages: null }),
  };
}
