// First, so that it runs before Monaco starts its services.
import "./monaco-clipboard.ts";
import * as monaco from "monaco-editor/editor";
import "monaco-editor/features/register.all";
import "monaco-editor/languages/definitions/typescript/register";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import JsonWorker from "monaco-editor/languages/features/json/json.worker?worker";
import { jsonDefaults } from "monaco-editor/languages/features/json/register";
import type { JsonObject } from "../../engine/json/value.ts";
import { DIALECT_URIS } from "../../engine/schema/dialect.ts";
import { themeStore } from "../state/theme.ts";
import { KEYWORD_SCHEMA } from "./keyword-schema.ts";
import { currentTheme } from "./theme.ts";

export { monaco };

self.MonacoEnvironment = {
  getWorker: (_id, label) => (label === "json" ? new JsonWorker() : new EditorWorker()),
};

const applyTheme = (): void => monaco.editor.defineTheme("wiretype", currentTheme());
applyTheme();
monaco.editor.setTheme("wiretype");
themeStore.subscribe(applyTheme);
document.fonts.addEventListener("loadingdone", () => monaco.editor.remeasureFonts());

// Monaco rejects its own promises when an editor closes while they are pending.
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name === "Canceled") event.preventDefault();
});

// Our engine validates, so Monaco only colours, folds and completes. Its hovers would render user text as Markdown.
jsonDefaults.setModeConfiguration({ tokens: true, completionItems: true, foldingRanges: true });

const completions = new Map<monaco.editor.ITextModel, unknown>();

/** Offers completion from `schema` in one model, until the returned function is called. Nothing is fetched. */
export function completeFrom(model: monaco.editor.ITextModel, schema: JsonObject): () => void {
  // Without the service's Markdown extensions, descriptions stay plain text.
  const plain: unknown = JSON.parse(JSON.stringify(schema), (key, value) =>
    /^(markdown(Enum)?Descriptions?|defaultSnippets)$/.test(key) ? undefined : value,
  );
  completions.set(model, plain);
  const schemas = [
    ...[...completions].map(([{ uri, id }, schema]) => ({
      uri: `wiretype://schema/${id}`,
      fileMatch: [`${uri}`],
      schema,
    })),
    // A text that has `$schema` is completed from the schema with that URI.
    ...Object.values(DIALECT_URIS).map((uri) => ({ uri, schema: KEYWORD_SCHEMA })),
  ];
  jsonDefaults.setDiagnosticsOptions({ validate: false, enableSchemaRequest: false, schemas });
  return () => completions.delete(model);
}

export const BASE_OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  fontFamily: '"JetBrains Mono Variable", ui-monospace, monospace',
  fontSize: 12.5,
  lineHeight: 19,
  minimap: { enabled: false },
  scrollBeyondLastLine: false,
  scrollbar: {
    verticalScrollbarSize: 10,
    horizontalScrollbarSize: 10,
    alwaysConsumeMouseWheel: false,
    useShadows: false,
  },
  stickyScroll: { enabled: false },
  bracketPairColorization: { enabled: false },
  padding: { top: 8, bottom: 8 },
  lineNumbersMinChars: 4,
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  renderLineHighlightOnlyWhenFocus: true,
  occurrencesHighlight: "off",
  links: false,
  fixedOverflowWidgets: true,
  // Tab moves on to the next control, so that the keyboard is never trapped.
  tabFocusMode: true,
};

/** Hover text with all Markdown escaped, except the backticks around code. */
export function inertHover(message: string): monaco.IMarkdownString {
  const parts = message.replace(/\s+/g, " ").split(/`([^`]+)`/);
  const inert = (part: string, index: number): string =>
    index % 2 === 1 ? `\`${part}\`` : part.replace(/[!-/:-@[-`{-~]/g, "\\$&");
  return { value: parts.map(inert).join(""), isTrusted: false, supportHtml: false };
}
