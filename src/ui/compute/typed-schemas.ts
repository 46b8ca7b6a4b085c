import { messageOf } from "../../engine/errors.ts";
import { editWork } from "../state/case-store.ts";
import { addEffect } from "./effects.ts";
import { currentResults, indexOfTool, type SchemaProblem } from "./results.ts";
import { foreground, WHOLE_CATALOG } from "./workers.ts";

const TYPING_PAUSE_MS = 100;

/** Moves each typed schema into the catalog's text. One that cannot be written stays, and gets a problem. */
export function deriveTypedSchemas(): void {
  addEffect(
    ({ work: { typedSchemas, catalog } }, { reading, catalog: checked }) => ({
      typedSchemas,
      catalog,
      reading,
      isFromCode: checked !== reading,
    }),
    async ({ typedSchemas, catalog, reading, isFromCode }, publish, signal) => {
      if (typedSchemas.length === 0 || isFromCode) return publish({ schemaProblems: [] });
      if (!reading.current || !reading.summary) return;
      await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
      const { tools } = reading.summary;
      const schemaProblems: SchemaProblem[] = [];
      for (const typed of typedSchemas) {
        const { tool, occurrence, direction, text } = typed;
        const index = indexOfTool(tools, tool, occurrence);
        if (tools[index]?.name !== tool) continue;
        // Always patch the text from before the first key press, so that undo also restores its comments.
        const last = currentResults().writtenSchema;
        const isNext = last?.catalog === catalog && last.index === index && last.direction === direction;
        const edit = { index, direction, text, base: isNext ? last.base : catalog };
        const result = await foreground
          .request("writeSchema", edit, { ...WHOLE_CATALOG, signal })
          .catch((error) => ({
            ok: false as const,
            problem: { message: messageOf(error), position: undefined },
          }));
        if (signal.aborted) return;
        if (result.ok) {
          publish({ writtenSchema: { ...edit, catalog: result.value }, schemaProblems });
          return editWork({
            catalog: result.value,
            typedSchemas: typedSchemas.filter((each) => each !== typed),
          });
        }
        schemaProblems.push({ ...result.problem, index, direction });
      }
      publish({ schemaProblems });
    },
  );
}
