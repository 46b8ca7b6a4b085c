import { type ReactNode, useCallback } from "react";
import { encodeCase } from "../../case/codec.ts";
import { useTask } from "../compute/useTask.ts";
import { runningVersions } from "../state/versions.ts";
import { useWorkspace } from "../state/workspace.ts";
import { Message } from "../widgets/Message.tsx";
import { exampleCase, STORY_EXAMPLE } from "./examples.ts";
import { STORY_STEPS } from "./steps.ts";

async function storyLinks(): Promise<string[]> {
  const base = await exampleCase(STORY_EXAMPLE);
  const versions = runningVersions(base.sdk);
  return Promise.all(STORY_STEPS.map(({ settings }) => encodeCase({ ...base, ...settings }, versions)));
}

/** The founding bug in five steps, each an ordinary permalink. It shows while the example is open. */
export function Story(): ReactNode {
  const { state, tool } = useWorkspace();
  const isOpen = state.catalogName === STORY_EXAMPLE.file && state.converter !== "own-zod";
  const links = useTask(useCallback(() => (isOpen ? storyLinks() : null), [isOpen])).value;
  if (!isOpen) return null;

  const active = STORY_STEPS.find(
    ({ settings }) => settings.converter === state.converter && settings.tool === tool?.name,
  );
  return (
    <nav className="story" aria-label="The story of a lost type">
      <ol>
        {STORY_STEPS.map((step, index) => (
          <li key={step.title}>
            <a href={links && `#${links[index]}`} aria-current={step === active ? "step" : undefined}>
              <span className="story-number" aria-hidden>
                {index + 1}
              </span>
              <span className="story-title">{step.title}</span>
            </a>
          </li>
        ))}
      </ol>
      <p>
        <Message
          text={active?.text ?? "Follow the steps to see one bug, two fixes that fail, and one that holds."}
        />
      </p>
    </nav>
  );
}
