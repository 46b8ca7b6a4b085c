import { ChevronDown } from "lucide-react";
import { type ReactNode, useState } from "react";
import { propertyOf } from "../../engine/fixes/target.ts";
import { isWithin } from "../../engine/json/pointer.ts";
import { count } from "../../engine/text.ts";
import { currentSelection, type Focus, setFocus, useSelection } from "../state/case-store.ts";
import { IconButton } from "../widgets/controls.tsx";
import { Badge, Message } from "../widgets/feedback.tsx";
import type { Note } from "./changes.ts";

interface Props {
  changes: Note[];
  problems: Note[];
  /** What to say where there is no note. */
  otherwise: string;
}

/** The change, or else the problem, at the selected property. Its button selects the next one. */
export function DiffFooter({ changes, problems, otherwise }: Props): ReactNode {
  const { focus } = useSelection("focus");
  // One property may have several notes, so the focus alone does not say which one was stepped to.
  const [stepped, setStepped] = useState<{ index: number; focus: Focus | null }>();
  const [notes, noun] = changes.length > 0 ? [changes, "change"] : [problems, "problem"];
  const pointer = focus?.pointer ?? "";
  const current =
    (stepped?.focus === focus && notes[stepped.index]) ||
    noteAt(changes, pointer) ||
    noteAt(problems, pointer);
  const position = current ? notes.indexOf(current) : -1;
  const step = (): void => {
    const index = (position + 1) % notes.length;
    setFocus(notes[index]?.pointers[0] ?? "");
    setStepped({ index, focus: currentSelection().focus });
  };
  return (
    <div className="changes" data-testid="changes">
      {current && <Badge tone={current.tone}>{current.label}</Badge>}
      <Message
        as="p"
        className={current ? "grow" : "grow hint"}
        aria-live="polite"
        text={current?.message ?? otherwise}
      />
      {notes.length > 0 && (
        <>
          <span className="hint">
            {position >= 0 && `${position + 1} of `}
            {count(notes.length, noun)}
          </span>
          <IconButton icon={ChevronDown} label={`Next ${noun}`} onClick={step} />
        </>
      )}
    </div>
  );
}

/** The worst note in the property at `pointer`, or else the nearest note about a property around it. */
function noteAt(notes: Note[], pointer: string): Note | undefined {
  const property = propertyOf(pointer) || pointer;
  const inside = notes.filter(({ pointers }) => pointers.some((each) => isWithin(each, property)));
  const around = notes.filter(({ pointers }) => pointers.some((each) => each && isWithin(pointer, each)));
  const near = inside.length > 0 ? inside : around.toReversed();
  return near.find(({ tone }) => tone === "error") ?? near[0];
}
