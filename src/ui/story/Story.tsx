import type { MouseEvent, ReactNode } from "react";
import { isOwnCatalog } from "../../case/case.ts";
import { encodeCase } from "../../case/codec.ts";
import { useResults } from "../compute/results.ts";
import { useTask } from "../compute/useTask.ts";
import { useOpenCase, useSelection } from "../state/case-store.ts";
import { navigate } from "../state/history.ts";
import { runningVersions } from "../state/versions.ts";
import { Message } from "../widgets/Message.tsx";
import { exampleCase, exampleTexts, STORY_EXAMPLE } from "./examples.ts";
import { STORY_STEPS, type StoryStep } from "./steps.ts";

async function storyLinks(): Promise<string[]> {
  const base = await exampleCase(STORY_EXAMPLE);
  const cases = STORY_STEPS.map(({ settings }) => ({ ...base, ...settings }));
  return Promise.all(cases.map((state) => encodeCase(state, runningVersions(state))));
}

/** A plain click only changes the selection, so that the typed calls are kept. */
function handleStepClick(event: MouseEvent, { settings }: StoryStep): void {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  navigate({ occurrence: 0, direction: "input", view: "schema", stages: null, shownCall: null, ...settings });
}

/** The introductory example in steps, each an ordinary permalink. It shows while the example is open. */
export function Story(): ReactNode {
  const { converter, client } = useSelection("converter", "client");
  const { tool, call } = useResults("tool", "call");
  const isOpen = useIsStory() && !isOwnCatalog(converter);
  const links = useTask(() => (isOpen ? storyLinks() : null), [isOpen]).value;
  if (!isOpen) return null;

  const matching = STORY_STEPS.filter(
    ({ settings }) => settings.converter === converter && settings.tool === tool?.name,
  );
  const active = matching.find(({ settings }) => settings.client === client) ?? matching[0];
  const holds =
    active?.settings.client === client && (call.pending || call.result?.outcome === active.outcome);
  const text = active
    ? `${active.change} ${holds ? active.result : "For this client and call, see the verdict."}`
    : "Follow the steps to see one bug, two fixes that fail, and one that holds.";
  return (
    <nav className="story" aria-label="The story of a lost type">
      <ol>
        {STORY_STEPS.map((step, index) => (
          <li key={step.title}>
            <a
              href={links && `#${links[index]}`}
              aria-current={step === active ? "step" : undefined}
              onClick={(event) => handleStepClick(event, step)}
            >
              <span className="story-number" aria-hidden>
                {index + 1}
              </span>
              <span className="story-title">{step.title}</span>
            </a>
          </li>
        ))}
      </ol>
      <Message as="p" text={text} />
    </nav>
  );
}

/** True while the introductory example is open. Compares the text, since a user's file may have the same name. */
export function useIsStory(): boolean {
  const { opened, work } = useOpenCase("opened", "work");
  const hasName = work.catalogName === STORY_EXAMPLE.file;
  useTask(() => (hasName ? exampleCase(STORY_EXAMPLE) : null), [hasName]);
  return hasName && opened.catalog === exampleTexts.get(STORY_EXAMPLE.file);
}
