import { type Json, jsonEqual } from "../json/value.ts";
import { keywordValues } from "../schema/merge/members.ts";
import { acceptsNothing, type MergedSchema, type Part } from "../schema/merge/merger.ts";
import { writtenTypes } from "../schema/normal-form.ts";
import { code } from "../text.ts";
import { alternativesOf } from "./alternatives.ts";
import { type Comparison, joinList, quote } from "./comparison.ts";

/** Where a client finds the type: on the subschema, behind a `$ref` or `allOf`, in every branch, or nowhere. */
type Hint = "own" | "behind" | "branches" | "none";

function typedPart(merged: MergedSchema): Part | undefined {
  return merged.parts.find(({ schema }) => writtenTypes(schema));
}

function hintOf(merged: MergedSchema): Hint {
  const part = typedPart(merged);
  if (part) return merged.sources.some(({ schema }) => schema === part.schema) ? "own" : "behind";
  const inEveryBranch = alternativesOf(merged)?.every((branch) => typedPart(branch.merged));
  return inEveryBranch ? "branches" : "none";
}

/** True if `hint` shows a client more of the type than `other`. Inlining a `$ref` or rewriting a union does not. */
function givesMoreInformation(merged: MergedSchema, hint: Hint, other: Hint): boolean {
  if (hint === "none" || hint === other) return false;
  if (other === "branches") return merged.unions.length > 0;
  if (other === "behind")
    return hint === "own" && merged.parts.filter(({ schema }) => writtenTypes(schema)).length > 1;
  return other === "none";
}

export function compareTypeHints(result: Comparison): void {
  const { before, after } = result;
  if (acceptsNothing(before) || acceptsNothing(after)) return;
  const [was, is] = [hintOf(before), hintOf(after)];
  if (givesMoreInformation(before, was, is)) {
    const lost = was === "branches" ? "the types of its branches" : `its type, ${typeText(before)}`;
    const rest = is === "none" ? "so a client has to guess what to send" : "which a client must now work out";
    result.note("type-lost", "type", `no longer declares ${lost}, ${rest}`);
  } else if (givesMoreInformation(after, is, was)) {
    const gained = is === "branches" ? "a type in each branch" : `its type, ${typeText(after)}`;
    result.note("type-gained", "type", `now declares ${gained}, which tells a client what to send`);
  }
}

function typeText(merged: MergedSchema): string {
  return joinList((writtenTypes(typedPart(merged)?.schema ?? {}) ?? []).map(code), "or");
}

/** Converters move annotations between a union and its branches, so both are searched. */
function annotations(merged: MergedSchema, keyword: string): Json[] {
  const schemas = [merged, ...(alternativesOf(merged) ?? []).map((branch) => branch.merged)];
  return schemas.flatMap((each) => keywordValues(each, keyword));
}

/** Records each description, format or default that the old subschemas (`parts`) have and the new schema has lost. */
export function compareAnnotations(result: Comparison, parts: Part[]): void {
  if (acceptsNothing(result.after)) return;
  for (const keyword of ["description", "format", "default"]) {
    const part = parts.find(({ schema }) => schema[keyword] !== undefined);
    if (!part) continue;
    const was = part.schema[keyword] as Json;
    const now = annotations(result.after, keyword);
    if (now.some((value) => jsonEqual(was, value))) continue;
    const predicate = describeLoss(keyword, was, now[0]);
    const kind = keyword === "default" ? "default-lost" : "description-lost";
    if (predicate) result.note(kind, keyword, predicate, { pointer: part.pointer });
  }
}

function describeLoss(keyword: string, was: Json, now: Json | undefined): string | undefined {
  if (keyword !== "description") {
    if (now === undefined) return `no longer tells the model that its ${keyword} is ${quote(was)}`;
    return `now has the ${keyword} ${quote(now)}, not ${quote(was)}`;
  }
  if (typeof was !== "string" || was.trim() === "") return undefined;
  if (typeof now !== "string" || now.trim() === "")
    return "lost its description, so the model no longer reads it";
  const kept = now.replace(/(\.{3}|…)$/, "");
  const isCut = was.startsWith(kept) && kept.length < was.trimEnd().length;
  return isCut ? `has its description cut from ${was.length} to ${kept.length} characters` : undefined;
}
