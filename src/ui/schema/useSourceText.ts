import { useMemo } from "react";
import { digitsBelow } from "../../engine/json/digits.ts";
import { jsonEqual, tryParseJson } from "../../engine/json/value.ts";
import { fromEntry } from "../../runtime/entries.ts";
import { type SchemaProblem, toolAt, useResults } from "../compute/results.ts";
import { useIsWrittenInCatalog } from "../fixes/useCanPatch.ts";
import { currentWork, editWork, useSelection, useWork } from "../state/case-store.ts";
import { printJson } from "../widgets/print-json.ts";

export interface SourceText {
  text: string;
  /** True until the text is in the catalog. */
  isTyped: boolean;
  problem: SchemaProblem | undefined;
  /** Sets the text. Null discards what is not in the catalog yet. */
  type(text: string | null): void;
}

/** The selected tool's source schema: as the user typed it while that is up to date, or else printed. */
export function useSourceText(): SourceText {
  const { tools, tool, toolIndex } = useResults("tools", "tool", "toolIndex");
  const { schemaProblems, writtenSchema } = useResults("schemaProblems", "writtenSchema");
  const { catalog, typedSchemas } = useWork("catalog", "typedSchemas");
  const { direction } = useSelection("direction");
  const isInCatalog = useIsWrittenInCatalog();
  const target = { ...toolAt(tools, toolIndex), tool: tool?.name ?? "", direction };
  const isTarget = ({ text, ...other }: (typeof typedSchemas)[number]): boolean => jsonEqual(other, target);
  const isShown = (edit: Pick<SchemaProblem, "index" | "direction">): boolean =>
    edit.index === toolIndex && edit.direction === direction;
  const written = isInCatalog && writtenSchema && isShown(writtenSchema) ? writtenSchema : undefined;

  const saved = useMemo(() => {
    const parsed = tool && fromEntry(tool);
    const schema = parsed?.[`${direction}Schema`] ?? {};
    // `tool` lags behind the catalog's text, so it does not show the last edit at once.
    if (written && (written.catalog === catalog || jsonEqual(tryParseJson(written.text), schema)))
      return written.text;
    return printJson(schema, digitsBelow(parsed?.digits, `/${direction}Schema`)).text;
  }, [tool, direction, written, catalog]);
  const typed = isInCatalog ? typedSchemas.find(isTarget) : undefined;
  return {
    text: typed?.text ?? saved,
    isTyped: typed !== undefined,
    problem: typed && schemaProblems.find(isShown),
    type(text) {
      const others = currentWork().typedSchemas.filter((each) => !isTarget(each));
      editWork({ typedSchemas: text === null ? others : [...others, { ...target, text }] });
    },
  };
}
