import type { ReactNode } from "react";
import type { LocatedFinding } from "../../engine/findings/types.ts";
import { PASTED_FILE } from "../../sandbox/protocol.ts";
import { navigate } from "../state/history.ts";
import "./own.css";

/** The location of a finding in the server's own code, if that is known. */
export function Site({ finding: { file, position } }: { finding: LocatedFinding }): ReactNode {
  if (!file || !position) return null;
  const { line } = position;
  if (file !== PASTED_FILE) return <code className="site">{`${file}:${line}`}</code>;
  return (
    <button
      type="button"
      className="site link-button"
      title="Show it in your code"
      onClick={() => navigate({ view: "own", focus: { pointer: "", line, by: "other" } })}
    >
      line {line}
    </button>
  );
}
