import { type ReactNode, useRef } from "react";
import { baselineOf, type CaseConverter, isOwnCatalog, type ReviewBaseline } from "../../case/case.ts";
import { converterLabel, convertersOf } from "../header/converters.ts";
import { editWork, useSelection, useWork } from "../state/case-store.ts";
import { Button, FileInput, LinkButton, Segments, Select } from "../widgets/controls.tsx";
import { Empty } from "../widgets/feedback.tsx";
import { compareWithFile, setBaseline } from "./baseline.ts";

const KINDS = [
  ["converter", "Two converters"],
  ["catalog", "Two catalogs"],
] as const;

const RELATIONS = [
  ["earlier", "an earlier release of the open catalog"],
  ["published", "the tools/list captured from its server"],
] as const;

interface Props {
  baseline: ReviewBaseline;
  isChosen: boolean;
}

export function BaselinePicker({ baseline, isChosen }: Props): ReactNode {
  const { code } = useWork("code");
  const { converter: chosen } = useSelection("converter");
  const input = useRef<HTMLInputElement>(null);
  const converters = convertersOf(code, chosen)
    .filter((id) => !isOwnCatalog(id) || chosen === id)
    .map((id) => [id, converterLabel(id)] as const);

  const fileInput = <FileInput ref={input} label="Catalog to compare with" onFile={compareWithFile} />;
  if (!isChosen) {
    return (
      <Empty tone="info" title="Does this release break anybody?">
        <p>
          Compare it with the catalog of your last release, to see whether it is major, minor or patch, and
          which calls stop working.
        </p>
        <Button large primary label="Choose the earlier catalog…" onClick={() => input.current?.click()} />
        <LinkButton label="Or compare two converters" onClick={() => setBaseline(baseline)} />
        {fileInput}
      </Empty>
    );
  }
  return (
    <div className="toolbar">
      <Segments
        label="What to compare"
        value={baseline.kind}
        options={KINDS}
        onChange={(kind) =>
          kind === "catalog"
            ? input.current?.click()
            : setBaseline(baselineOf({ review: null, converter: chosen }))
        }
      />
      {baseline.kind === "converter" ? (
        <>
          <Select<CaseConverter>
            label="From"
            value={baseline.converter}
            options={converters}
            onChange={(converter) => setBaseline({ kind: "converter", converter })}
          />
          <Select<CaseConverter>
            label="To"
            value={chosen}
            options={converters}
            onChange={(converter) => editWork({ review: baseline }, { converter, stages: null })}
          />
        </>
      ) : (
        <Select
          label={`${baseline.name} is`}
          value={baseline.relation}
          options={RELATIONS}
          onChange={(relation) => setBaseline({ ...baseline, relation })}
        />
      )}
      {fileInput}
    </div>
  );
}
