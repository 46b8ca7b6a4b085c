import { monaco } from "./monaco.ts";

/** A text with its undo history, cursor and scroll position, which outlive the editor that shows it. */
export interface TextDocument {
  model: monaco.editor.ITextModel;
  viewState: monaco.editor.ICodeEditorViewState | null;
  /** The line last scrolled to for the page, which is not done again on coming back. */
  revealedLine?: number;
}

const MOST_DOCUMENTS = 40;
/** Least recently shown first. */
const documents = new Map<string, TextDocument>();

export function documentFor(key: string, text: string, language: string): TextDocument {
  const found = documents.get(key) ?? { model: monaco.editor.createModel(text, language), viewState: null };
  found.model.updateOptions({ tabSize: 2 });
  documents.delete(key);
  documents.set(key, found);
  for (const [oldKey, { model }] of documents) {
    if (documents.size <= MOST_DOCUMENTS) break;
    if (model.isAttachedToEditor()) continue;
    model.dispose();
    documents.delete(oldKey);
  }
  return found;
}
