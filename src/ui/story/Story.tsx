import { ArrowLeft, ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { isOwnCatalog } from "../../case/case.ts";
import { useResults } from "../compute/results.ts";
import { useTask } from "../compute/tasks.ts";
import { showDialog } from "../layout/dialogs.ts";
import { useOpenCase, useSelection } from "../state/case-store.ts";
import { navigate } from "../state/history.ts";
import { Button, type Option, Select } from "../widgets/controls.tsx";
import { Message } from "../widgets/feedback.tsx";
import { printJson } from "../widgets/print-json.ts";
import { exampleCase, exampleTexts, STORY_EXAMPLE } from "./examples.ts";
import { STORY_STEPS } from "./steps.ts";
import "./story.css";

const OPTIONS = STORY_STEPS.map(
  ({ title }, index): Option<string> => [String(index), `${index + 1} of ${STORY_STEPS.length}: ${title}`],
);

/** Shows a step with its own call, and keeps what the user typed. After the last step, asks for the user's tools. */
function showStep(index: number): void {
  const step = STORY_STEPS[index];
  const start = { occurrence: 0, direction: "input", view: "schema", stages: null } as const;
  if (step) navigate({ ...start, ...step.settings, shownCall: printJson(step.call).text });
  else showDialog({ kind: "paste" });
}

/** The introductory example, one step at a time. It shows while the example is open. */
export function Story(): ReactNode {
  const { converter, client } = useSelection("converter", "client");
  const { tool, call } = useResults("tool", "call");
  const { opened, work } = useOpenCase("opened", "work");
  const hasName = work.catalogName === STORY_EXAMPLE.file;
  useTask(() => (hasName ? exampleCase(STORY_EXAMPLE) : null), [hasName]);
  // Compare the text too, since a user's file may have the same name.
  if (!hasName || opened.catalog !== exampleTexts.get(STORY_EXAMPLE.file) || isOwnCatalog(converter))
    return null;

  const matching = STORY_STEPS.filter(
    ({ settings }) => settings.converter === converter && settings.tool === tool?.name,
  );
  const step = matching.find(({ settings }) => settings.client === client) ?? matching[0];
  const index = step ? STORY_STEPS.indexOf(step) : -1;
  const isOwnCall = step && (call.payload === undefined || call.payload === printJson(step.call).text);
  const holds =
    isOwnCall && step.settings.client === client && (call.pending || call.result?.outcome === step.outcome);
  const result = holds ? step.result : step && "For what you changed, see the verdict below.";
  return (
    <nav className="story" aria-label="The story of a lost type">
      <Select
        quiet
        label="Step"
        value={String(index)}
        options={step ? OPTIONS : [["-1", "The story"], ...OPTIONS]}
        onChange={(next) => showStep(Number(next))}
      />
      <p aria-live="polite">
        <Message
          text={step?.change ?? "This example has one bug, two fixes that fail, and one that holds."}
        />{" "}
        <Message as="strong" text={result ?? ""} />
      </p>
      {index > 0 && <Button large icon={ArrowLeft} label="Back" onClick={() => showStep(index - 1)} />}
      <Button
        large
        primary
        icon={ArrowRight}
        label={step ? (STORY_STEPS[index + 1] ? "Next" : "Try your own") : "Start"}
        onClick={() => showStep(index + 1)}
      />
    </nav>
  );
}
