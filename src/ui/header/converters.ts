import { type Case, type CaseConverter, isOwnCode, OWN_CODE_IDS, type OwnCodeId } from "../../case/case.ts";
import { CONVERTER_IDS } from "../../engine/hosts/converters/ids.ts";

const OWN_CODE_LABELS: Record<OwnCodeId, string> = {
  own: "own converter A",
  "own-b": "own converter B",
  "own-zod": "own zod schema",
  "own-server": "own server",
};

export const OWN_CATALOG_NAMES = { "own-zod": "Your zod schema", "own-server": "Your server" };

export function converterLabel(converter: CaseConverter): string {
  return isOwnCode(converter) ? OWN_CODE_LABELS[converter] : converter;
}

/** The built-in converters, and the pasted code that the case holds. */
export function convertersOf(code: Case["code"], chosen?: CaseConverter): CaseConverter[] {
  return [...CONVERTER_IDS, ...OWN_CODE_IDS.filter((id) => code[id] !== undefined || id === chosen)];
}
