import { type ReactNode, useMemo } from "react";
import type { Digits } from "../../engine/json/digits.ts";
import type { JsonObject } from "../../engine/json/value.ts";
import { useResults } from "../compute/results.ts";
import { Editor } from "../editor/Editor.tsx";
import { printJson, rangeOf } from "../widgets/print-json.ts";
import { StageGap } from "./StageGap.tsx";

/** The first stage, marked at the place that keeps the tool from reaching the second. */
export function SourceOnly({ schema, digits }: { schema: JsonObject; digits?: Digits }): ReactNode {
  const { inspection, tool } = useResults("inspection", "tool");
  const { failure, view } = inspection.value ?? {};
  const pointer = failure?.pointer || view?.blockedBy?.pointer;
  const printed = useMemo(() => printJson(schema, digits), [schema, digits]);
  const highlight = useMemo(() => (pointer ? rangeOf(printed, pointer) : undefined), [printed, pointer]);
  return (
    <div className="halves">
      <Editor
        documentKey={`source ${tool?.name}`}
        label="Schema"
        language="json"
        value={printed.text}
        highlight={highlight}
      />
      <StageGap />
    </div>
  );
}
