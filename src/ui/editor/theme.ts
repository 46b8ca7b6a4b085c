import type { editor } from "monaco-editor/editor";

/** Monaco's theme in the page's current colours, from `styles/tokens.css`. */
export function currentTheme(): editor.IStandaloneThemeData {
  const style = getComputedStyle(document.documentElement);
  // Monaco needs six digits, and the build shortens `#ffffff`.
  const color = (name: string): string =>
    style.getPropertyValue(`--${name}`).replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
  const tokens = {
    "": "text",
    "string.key.json": "code-key",
    "string.value.json": "code-string",
    "keyword.json": "code-constant",
    string: "code-string",
    number: "code-constant",
    keyword: "code-key",
    type: "code-constant",
    comment: "muted",
    delimiter: "muted",
  };
  return {
    base: style.colorScheme === "dark" ? "vs-dark" : "vs",
    inherit: true,
    rules: Object.entries(tokens).map(([token, name]) => ({ token, foreground: color(name) })),
    colors: {
      "editor.background": color("surface"),
      "editor.foreground": color("text"),
      "editorLineNumber.foreground": color("muted"),
      "editorLineNumber.activeForeground": color("text"),
      "editorIndentGuide.background1": color("line"),
      "editorIndentGuide.activeBackground1": color("line"),
      "scrollbarSlider.background": `${color("muted")}30`,
      "editorBracketHighlight.foreground1": color("muted"),
      "editorBracketHighlight.foreground2": color("muted"),
      "editorBracketHighlight.foreground3": color("muted"),
    },
  };
}
