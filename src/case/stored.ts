import { formatPath, type Path } from "../engine/json/pointer.ts";
import { isObject, type Json, jsonEqual, tryParseJson } from "../engine/json/value.ts";
import { BLANK_CASE, type Case, type Versions } from "./case.ts";
import { caseSchema, type VersionedCase } from "./schema.ts";

/** The format version of links, drafts and case files. */
export const FORMAT = 1;

/** The JSON inside a link, a draft or a case file. */
export function storeCase(state: Case, versions: Versions): string {
  const changed = (Object.keys(BLANK_CASE) as (keyof Case)[])
    .filter((key) => !jsonEqual(state[key] as Json, BLANK_CASE[key] as Json))
    .map((key) => [key, state[key]]);
  // The `$` keeps the marker first when a tool sorts the keys.
  return JSON.stringify({ $wiretypeCase: FORMAT, versions, state: Object.fromEntries(changed) });
}

/** Throws unless the text is a whole, valid case. */
export function restoreCase(stored: string): VersionedCase {
  const value = tryParseJson(stored.trimStart());
  if (value === undefined) throw new Error("This case is damaged or incomplete: it is not valid JSON.");
  if (!isObject(value) || !isObject(value.state) || value.$wiretypeCase !== FORMAT) {
    const format = isObject(value) ? value.$wiretypeCase : undefined;
    if (typeof format === "number" && format > FORMAT) throw newerFormat(format);
    throw new Error("This is not a Wiretype case.");
  }
  const result = caseSchema().safeParse({
    versions: value.versions,
    // The summary was first stored as `findings`.
    state: { ...BLANK_CASE, ...value.state, ...(value.state.view === "findings" && { view: "summary" }) },
  });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = formatPath((issue?.path ?? []) as Path).replace(/^state\./, "");
  const hint =
    issue?.code === "invalid_value" || issue?.code === "custom" ? "; a newer Wiretype may know it" : "";
  throw new Error(`This case has an invalid value for \`${field}\`${hint}.`);
}

export function newerFormat(format: number): Error {
  return new Error(`This was made by a newer Wiretype (format ${format}); update Wiretype to open it.`);
}
