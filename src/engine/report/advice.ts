/** Makes the sentences of advice from a finding's `fix` or `noFix`. */

import { clientLabel } from "../clients/ids.ts";
import type { VerifiedFix } from "../findings/advice.ts";
import type { Finding } from "../findings/types.ts";
import { count, joinWords, lowerFirst } from "../text.ts";

export type Safety = VerifiedFix["safety"];
export type FixCounts = Record<Safety, number>;

const OTHERS_FIRST = "Make the tool's other fixes first: alone, this shows their problems to more clients.";
const LANGUAGES = { pydantic: "Python", zod: "zod 4", schemars: "Rust", "jsonschema-go": "Go" };

/** The change to show as a before and after: the fix, or else the one that a conflict is about. */
export function shownChange({ fix, noFix, hasZodAdvice }: Finding): VerifiedFix | undefined {
  if (hasZodAdvice) return undefined;
  return fix ?? (noFix?.reason === "conflict" ? noFix.tried : undefined);
}

/** The label in front of the advice. It says whether the advice was tried. */
export function adviceLabel(finding: Finding): string {
  if (!shownChange(finding)) return "Advice (not tried)";
  if (!finding.fix) return "Your choice";
  return finding.fix.safety === "safe" ? "Safe fix" : "Unsafe fix";
}

/** What to do about a finding. */
export function adviceText(finding: Finding): string {
  const { idiom, fix, noFix } = finding;
  if (!idiom) return schemaAdvice(finding);
  const language = `In ${LANGUAGES[idiom.generator]}`;
  const names = (idiom.keeps ?? []).map((each) => `\`${each.toUpperCase()}\` is its present ${each}`);
  if (idiom.present) names.unshift(`\`T\` is ${idiom.present}`);
  const where = names.length > 0 ? `, where ${joinWords(names)}` : "";
  const keep = idiom.generator === "zod" ? "description" : "other argument of its `Field`";
  const others = idiom.hasOtherFixes ? " That also makes this property's other fixes." : "";
  // Not `code()`, which cuts long text.
  if (idiom.code)
    return `${schemaAdvice(finding)} ${language}, write \`${idiom.code}\`${where}.${others} Keep any ${keep}.`;
  // The idiom replaces general advice, which is in terms of JSON Schema.
  if (!fix && noFix?.reason !== "conflict") return `${language}: ${idiom.advice}`;
  return `${schemaAdvice(finding)} ${language} (not tried): ${idiom.advice}`;
}

function schemaAdvice(finding: Finding): string {
  const { fix, noFix, advice, fixNote, hasZodAdvice } = finding;
  if (hasZodAdvice) return advice;
  const notes = [fix?.needsOthers && OTHERS_FIRST, fixNote].filter(Boolean);
  if (fix) return [`${fix.title}.`, explainFix(fix), ...notes].join(" ");
  switch (noFix?.reason) {
    case "conflict":
      return describeConflict(finding, noFix.tried);
    case "obstacle":
      return noFix.detail;
    case "too-large":
      return `Inlining would repeat a definition in a schema that is already too large for ${clientLabel(noFix.client)}. Make the schema smaller and then inline it, or inline it now if that client does not matter.`;
    case "converter":
      return finding.step === "conversion"
        ? advice
        : "The converter causes this, so no patch to the source avoids it. With `faithful` it is gone.";
    case "sdk":
      return `This comes from publishing through zod and the SDK, also with \`faithful\`, so no patch to the source avoids it. ${advice}`;
    case "out-of-time":
      return `Time ran out before a fix was found. ${advice}`;
    default:
      return advice;
  }
}

/** A fix's explanation, which says what it changes, and its side effect. */
export function explainFix({ explanation, sideEffect }: VerifiedFix): string {
  return sideEffect ? `${explanation} It adds a warning: ${sideEffect.message}` : explanation;
}

function describeConflict({ client }: Finding, { title, sideEffect }: VerifiedFix): string {
  const { client: other, message = "", harmed = [] } = sideEffect ?? {};
  const change = `If you ${lowerFirst(title)}, this problem goes, but ${other ? message : lowerFirst(message)}`;
  const names = harmed.map(clientLabel);
  if (!client || !other || harmed.includes(client))
    return `Every patch that was tried adds another problem${names[0] ? ` in ${joinWords(names)}` : ""}. ${change}`;
  const all = `${names.length > 1 ? "all of" : "both"} ${joinWords([clientLabel(client), ...names])}`;
  return `No form that was tried suits ${all}. ${change} Keep the form for the client that matters more.`;
}

/** What `fix`, or `fix --inside`, can do about a finding. Notes get no fix. */
export function safetyOf({ fix, sourceEdit, severity }: Finding): Safety | undefined {
  if (!sourceEdit || severity === "info") return fix?.safety;
  return sourceEdit.isSafe ? "safe" : "unsafe";
}

/** What `fix --cause` can do about all of these findings. Null unless it fixes every one. */
export function safetyOfAll(findings: readonly Finding[]): Safety | null {
  if (findings.some((each) => !safetyOf(each) || each.fix?.needsOthers)) return null;
  return findings.every((each) => safetyOf(each) === "safe") ? "safe" : "unsafe";
}

/** Identifies a finding's fix. One fix may serve several findings, and tools that share a schema share its edit. */
export function fixKey({ tool, fix, sourceEdit: edit }: Finding): string {
  return edit
    ? edit.file + edit.replacements[0]?.start
    : `${fix?.id} ${fix?.target} ${tool}\n${fix?.pointer}`;
}

export function countFixes(findings: readonly Finding[]): FixCounts {
  const countOf = (safety: Safety): number =>
    new Set(findings.filter((each) => safetyOf(each) === safety).map(fixKey)).size;
  return { safe: countOf("safe"), unsafe: countOf("unsafe") };
}

/** Such as "2 safe fixes and 1 unsafe fix". Empty if there are none. */
export function describeFixCounts(counts: FixCounts): string {
  const kinds = (["safe", "unsafe"] as const).filter((safety) => counts[safety] > 0);
  return joinWords(kinds.map((safety) => count(counts[safety], `${safety} fix`, `${safety} fixes`)));
}
