import type { editor } from "monaco-editor/editor";
import type { Theme } from "../state/theme.ts";

/** A colour of `styles/tokens.css`. Monaco reads no variables, and needs all six digits, which the build may shorten. */
function color(name: string): string {
  const value = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  return value.replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
}

/** Monaco's theme for the colours that the page has now. */
export function editorTheme(theme: Theme): editor.IStandaloneThemeData {
  const [text, muted, line] = [color("text"), color("muted"), color("line")];
  const [key, string, constant] = [color("code-key"), color("code-string"), color("code-constant")];
  return {
    base: theme === "dark" ? "vs-dark" : "vs",
    inherit: true,
    rules: Object.entries({
      "": text,
      "string.key.json": key,
      "string.value.json": string,
      "keyword.json": constant,
      string,
      number: constant,
      keyword: key,
      type: constant,
      comment: muted,
      delimiter: muted,
    }).map(([token, foreground]) => ({ token, foreground })),
    colors: {
      "editor.background": color("surface"),
      "editor.foreground": text,
      "editorLineNumber.foreground": muted,
      "editorLineNumber.activeForeground": text,
      "editorIndentGuide.background1": line,
      "editorIndentGuide.activeBackground1": line,
      // The page colours changed lines itself, by their meaning.
      "diffEditor.insertedLineBackground": "#00000000",
      "diffEditor.removedLineBackground": "#00000000",
      "diffEditor.insertedTextBackground": "#00000000",
      "diffEditor.removedTextBackground": "#00000000",
      "diffEditor.diagonalFill": line,
      "diffEditor.border": line,
      "scrollbarSlider.background": `${muted}30`,
      ...Object.fromEntries([1, 2, 3].map((depth) => [`editorBracketHighlight.foreground${depth}`, muted])),
    },
  };
}
