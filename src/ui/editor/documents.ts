import { monaco } from "./monaco.ts";

/** A text with its undo history, cursor and scroll position, which outlive the editor that shows it. */
export interface TextDocument {
  model: monaco.editor.ITextModel;
  viewState: monaco.editor.ICodeEditorViewState | null;
  /** The highlight that was last scrolled to. Returning to the document does not scroll to it again. */
  revealedLine?: number;
}

const MAX_DOCUMENTS = 40;
/** The kept documents by key, least recently shown first. */
const documents = new Map<string, TextDocument>();

export function documentFor(key: string, text: string, language: string): TextDocument {
  const found = documents.get(key) ?? { model: monaco.editor.createModel(text, language), viewState: null };
  found.model.updateOptions({ tabSize: 2 });
  documents.delete(key);
  documents.set(key, found);
  for (const [oldKey, { model }] of documents) {
    if (documents.size <= MAX_DOCUMENTS) break;
    if (model.isAttachedToEditor()) continue;
    model.dispose();
    documents.delete(oldKey);
  }
  return found;
}
