import { type ReactNode, Suspense } from "react";
import { useResults } from "../compute/results.ts";
import { lazy } from "../layout/lazy.tsx";
import { useOpenCase } from "../state/case-store.ts";
import type { DiffProps, EditorProps } from "./types.ts";

const MonacoEditor = lazy(() => import("./MonacoEditor.tsx"));
const MonacoDiff = lazy(() => import("./MonacoDiff.tsx"));

/** Enough to fill a pane; laying out megabytes of text would stall the page. */
const PREVIEW_LENGTH = 4000;

function Preview({ text }: { text: string }): ReactNode {
  return <pre className="editor-preview">{text.slice(0, PREVIEW_LENGTH)}</pre>;
}

/** Shows plain text until the first verdict is drawn and Monaco has loaded. */
function Deferred({ preview, children }: { preview: ReactNode; children: ReactNode }): ReactNode {
  const { hasFirstVerdict } = useResults("hasFirstVerdict");
  return (
    <div className="editor-frame">
      {hasFirstVerdict ? <Suspense fallback={preview}>{children}</Suspense> : preview}
    </div>
  );
}

export function Editor(props: EditorProps): ReactNode {
  const { caseId } = useOpenCase("caseId");
  return (
    <Deferred preview={<Preview text={props.value} />}>
      <MonacoEditor {...props} documentKey={`${caseId} ${props.documentKey}`} />
    </Deferred>
  );
}

export function DiffEditor(props: DiffProps): ReactNode {
  const { caseId } = useOpenCase("caseId");
  const preview = (
    <>
      <Preview text={props.before} />
      <Preview text={props.after} />
    </>
  );
  return (
    <Deferred preview={preview}>
      <MonacoDiff {...props} documentKey={props.documentKey && `${caseId} ${props.documentKey}`} />
    </Deferred>
  );
}
