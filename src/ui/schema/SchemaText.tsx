import { type ReactNode, useMemo } from "react";
import type { JsonObject } from "../../engine/json/value.ts";
import { Editor } from "../editor/Editor.tsx";
import { setFocus, useSelection } from "../state/case-store.ts";
import { pointerAtLine, printJson, rangeOf } from "../widgets/print-json.ts";
import { type StagePair, stageLabel } from "./stages.ts";

interface Props {
  pair: StagePair;
  schema: JsonObject;
  /** The pointer to highlight while nothing is selected. */
  problemPointer?: string;
}

/** The first schema alone, where there is no second one or it is the same. */
export function SchemaText({
  pair: {
    name,
    beforeStage,
    digits: [digits],
  },
  schema,
  problemPointer,
}: Props): ReactNode {
  const { client, focus } = useSelection("client", "focus");
  const printed = useMemo(() => printJson(schema, digits), [schema, digits]);
  const highlight = useMemo(() => {
    const pointer = focus ? focus.pointer : problemPointer;
    return pointer ? { ...rangeOf(printed, pointer), stay: focus?.by === "editor" } : undefined;
  }, [printed, focus, problemPointer]);
  return (
    <Editor
      documentKey={`${beforeStage} ${name}`}
      label={stageLabel(beforeStage, client)}
      language="json"
      value={printed.text}
      highlight={highlight}
      onCursorLine={(line) => setFocus(pointerAtLine(printed, line), "editor")}
    />
  );
}
