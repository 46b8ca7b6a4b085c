// Monaco needs a real browser. These stubs take the same props, and show the same text.
import type { DiffProps, EditorProps } from "../editor/types.ts";

export function EditorStub({ label, value, onChange }: EditorProps) {
  // The text is in the `pre`, so that it counts as the text content of the elements around it.
  return (
    <div className="editor">
      <pre>{value}</pre>
      {onChange && (
        <textarea
          aria-label={label}
          onPaste={(event) => {
            event.preventDefault();
            onChange(event.clipboardData.getData("text/plain"), value.length > 1);
          }}
        />
      )}
    </div>
  );
}

export function DiffStub({ before, after }: DiffProps) {
  return (
    <div className="editor">
      <pre data-testid="diff-before">{before}</pre>
      <pre data-testid="diff-after">{after}</pre>
    </div>
  );
}
