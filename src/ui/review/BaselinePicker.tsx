import { type ReactNode, useRef } from "react";
import type { CaseConverter, ReviewBaseline } from "../../case/case.ts";
import { converterLabel, convertersOf } from "../header/converters.ts";
import { edit, select } from "../state/case-store.ts";
import { attempt, textOfFile } from "../state/opening.ts";
import { useWorkspace } from "../state/workspace.ts";
import { FileInput } from "../widgets/FileInput.tsx";
import { Segments } from "../widgets/Segments.tsx";
import { Select } from "../widgets/Select.tsx";

const KINDS = [
  ["converter", "Two converters"],
  ["catalog", "Two catalogs"],
] as const;

const RELATIONS = [
  ["earlier", "an earlier release of the open catalog"],
  ["published", "the tools/list captured from its server"],
] as const;

export function BaselinePicker({ baseline }: { baseline: ReviewBaseline }): ReactNode {
  const { state } = useWorkspace();
  const input = useRef<HTMLInputElement>(null);
  const converters = convertersOf(state.code, state.converter)
    .filter((id) => id !== "own-zod" || state.converter === id)
    .map((id) => [id, converterLabel(id)] as const);

  const handleFile = async (file: File): Promise<void> => {
    const relation = baseline.kind === "catalog" ? baseline.relation : "earlier";
    edit({ review: { kind: "catalog", catalog: await textOfFile(file), name: file.name, relation } });
  };
  return (
    <div className="toolbar">
      <Segments
        label="What to compare"
        value={baseline.kind}
        options={KINDS}
        onChange={(kind) => (kind === "catalog" ? input.current?.click() : select({ review: null }))}
      />
      {baseline.kind === "converter" ? (
        <>
          <Select<CaseConverter>
            label="From"
            value={baseline.converter}
            options={converters}
            onChange={(converter) => select({ review: { kind: "converter", converter } })}
          />
          <Select<CaseConverter>
            label="To"
            value={state.converter}
            options={converters}
            onChange={(converter) => select({ converter, review: baseline, stages: null })}
          />
        </>
      ) : (
        <Select
          label={`${baseline.name} is`}
          value={baseline.relation}
          options={RELATIONS}
          onChange={(relation) => select({ review: { ...baseline, relation } })}
        />
      )}
      <FileInput
        ref={input}
        label="Catalog to compare with"
        onFile={(file) => attempt(`\`${file.name}\``, () => handleFile(file))}
      />
    </div>
  );
}
