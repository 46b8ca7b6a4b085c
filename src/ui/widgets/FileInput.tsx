import type { ReactNode, Ref } from "react";

interface Props {
  ref: Ref<HTMLInputElement>;
  label: string;
  testId?: string;
  onFile(file: File): Promise<unknown>;
}

/** Out of sight: another control opens it through `ref`. */
export function FileInput({ ref, label, testId, onFile }: Props): ReactNode {
  return (
    <input
      ref={ref}
      type="file"
      className="visually-hidden"
      tabIndex={-1}
      aria-label={label}
      data-testid={testId}
      onChange={async ({ target }) => {
        const [file] = target.files ?? [];
        if (file) await onFile(file);
        // Choosing the same file again should read it again.
        target.value = "";
      }}
    />
  );
}
