import { type Case, isOwnCode } from "../../case/case.ts";
import { catalogText } from "../../engine/catalog/write.ts";
import { fromEntry } from "../../runtime/entries.ts";
import type { ToolEntry } from "../../runtime/messages.ts";

/** A case with one tool and nothing of the others. */
export function caseOfTool(state: Case, tool: ToolEntry, payload: string | undefined): Case {
  const { converter, review } = state;
  const compared = review?.kind === "converter" ? review : null;
  const codeInUse = [converter, compared?.converter ?? converter].filter(isOwnCode);
  return {
    ...state,
    catalog: catalogText([fromEntry(tool)]),
    catalogName: tool.name,
    tool: tool.name,
    occurrence: 0,
    payloads: payload === undefined ? [] : [{ tool: tool.name, text: payload }],
    samples: state.samples.filter((sample) => sample.tool === tool.name),
    review: compared,
    code: Object.fromEntries(codeInUse.map((id) => [id, state.code[id]])),
  };
}
