/** Claude Code normalises every string of a tool, and does not map a call back. */
import { memoize } from "../../cache/memoize.ts";
import { joinPointer, type Path } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject, listOf } from "../../json/value.ts";
import { args, STRING } from "../../rules/examples.ts";
import { propertiesOf, requiredOf, walkSchema } from "../../schema/walk.ts";
import { code } from "../../text.ts";
import type { ViewDraft } from "../drafts.ts";
import type { ClientRule } from "../stage.ts";

const NOT_ASCII = /[\u0080-\uffff]/;
/** A number with an exponent or a fraction, which reads as another number afterwards: 10⁶ becomes 106. */
const CHANGED_NUMBER = /\d+[⁰¹²³⁴-⁹¼-¾⅐-⅞]+/;

/** NFKC, without invisible, private and unassigned characters. */
export function normalize(text: string): string {
  if (!NOT_ASCII.test(text)) return text;
  return text.replace(/[\p{Cf}\p{Co}\p{Cn}]/gu, "").normalize("NFKC");
}

/** Changes every string and every key. `path` leads to the string, or to the key's value. */
function mapTexts(value: Json, change: (text: string, path: Path) => string, path: Path = []): Json {
  if (typeof value === "string") return change(value, path);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item, index) => mapTexts(item, change, [...path, index]));
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [
      change(key, [...path, key]),
      mapTexts(member, change, [...path, key]),
    ]),
  );
}

function isChanged(value: Json | undefined): boolean {
  if (typeof value === "string") return normalize(value) !== value;
  if (Array.isArray(value)) return value.some(isChanged);
  if (isObject(value)) for (const key in value) if (isChanged(key) || isChanged(value[key])) return true;
  return false;
}

const hasChanges = memoize((schema: JsonObject) => isChanged(schema));

/** The strings that a call has to repeat exactly, and that the model is shown in a form that is not accepted. */
const changedLiterals = memoize((schema: JsonObject) => {
  const found: { text: string; pointer: string; isKey: boolean }[] = [];
  if (!hasChanges(schema)) return found;
  const accepted = new Set<string>();
  // The branches of a union describe one value.
  const idOf = (pointer: string, text: string): string =>
    `${pointer.replace(/\/(any|one)Of\/\d+$/, "")} ${text}`;
  walkSchema(schema, (node, pointer) => {
    if (!isObject(node)) return;
    for (const text of [...listOf(node.enum), node.const]) {
      if (typeof text !== "string") continue;
      if (isChanged(text)) found.push({ text, pointer, isKey: false });
      else accepted.add(idOf(pointer, text));
    }
    const keys = Object.keys(propertiesOf(node));
    for (const text of keys.filter(isChanged))
      if (!keys.includes(normalize(text)) || requiredOf(node).includes(text))
        found.push({ text, pointer: joinPointer(pointer, "properties", text), isKey: true });
  });
  return found.filter(({ text, pointer, isKey }) => isKey || !accepted.has(idOf(pointer, normalize(text))));
});

/** Names the first changed character by its number too, since the two forms may look the same. */
function shownAs(text: string): string {
  const point = [...text].find((char) => isChanged(char) || /\p{M}/u.test(char))?.codePointAt(0);
  const hint = point ? ` (with U+${point.toString(16).toUpperCase().padStart(4, "0")})` : "";
  return `shows ${code(text)}${hint} to the model as ${code(normalize(text))}`;
}

function reportChangedNumber(description: Json | undefined, pointer: string, view: ViewDraft): void {
  const [number] = (typeof description === "string" && CHANGED_NUMBER.exec(description)) || [];
  if (number) view.report(`${shownAs(number)}, in a description`, { harm: "model-misled", pointer });
}

export const UNICODE_RULES: ClientRule[] = [
  {
    id: "claude-code/unicode-normalized",
    cause: "unicode-form",
    harm: "model-misled",
    title: "Unicode is normalised",
    summary:
      "Every string of a tool is rewritten as NFKC, without invisible characters. In a description that is harmless, unless it changes a number: `10⁶` becomes `106`.",
    examples: args({ description: "Up to 10⁶.", ...STRING }, { description: "In m², or…", ...STRING }),
    tool(schema, view) {
      if (!hasChanges(schema) && !isChanged(view.description)) return undefined;
      view.note("normalises Unicode characters");
      reportChangedNumber(view.description, "", view);
      view.description &&= normalize(view.description);
      if (!hasChanges(schema)) return undefined;
      walkSchema(schema, (node, pointer) => {
        if (isObject(node)) reportChangedNumber(node.description, pointer, view);
      });
      return mapTexts(schema, normalize) as JsonObject;
    },
  },
  {
    id: "claude-code/normalized-value-sent",
    cause: "unicode-form",
    harm: "call-broken",
    byModel: true,
    title: "A value or a key is sent in its normalised form",
    summary:
      "The model writes an `enum` value, a `const` or a key as it is shown. The client does not map it back, so the server gets `m2` for `m²`. The rewrite is recorded, but what the model then writes is not, so such a call is `inferred`.",
    certainty: "inferred",
    examples: args({ ...STRING, enum: ["m²"] }, { ...STRING, enum: ["m2"] }),
    tool(_, view): undefined {
      for (const { text, pointer, isKey } of changedLiterals(view.tool.inputSchema))
        view.report(shownAs(text), { pointer, example: isKey ? undefined : text });
    },
    call(call) {
      const literals = changedLiterals(call.tool.inputSchema);
      if (literals.length === 0) return;
      const changed: { text: string; pointer: string; path: Path }[] = [];
      const written = mapTexts(call.args, (text, path) => {
        const literal = literals.find((each) => each.text === text);
        if (literal) changed.push({ ...literal, path });
        return literal ? normalize(text) : text;
      });
      for (const { text, ...location } of changed)
        call.change(written as JsonObject, `${shownAs(text)}, and sends that to the server`, location);
    },
  },
];
