import { Play } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { isOwnCode, OWN_CODE_IDS, type OwnCodeId } from "../../case/case.ts";
import { CONVERTER_STARTERS, ZOD_STARTERS } from "../../sandbox/starters.ts";
import type { OwnCode } from "../compute/useOwnCode.ts";
import { Editor } from "../editor/Editor.tsx";
import type { Marker } from "../editor/types.ts";
import { edit, select } from "../state/case-store.ts";
import { useWorkspace } from "../state/workspace.ts";
import { Message } from "../widgets/Message.tsx";
import { Segments } from "../widgets/Segments.tsx";
import { Select } from "../widgets/Select.tsx";

const SLOTS = [
  ["own", "Converter A"],
  ["own-b", "Converter B"],
  ["own-zod", "zod schema"],
] as const;

function startersFor(id: OwnCodeId): { label: string; code: string }[] {
  return id === "own-zod"
    ? ZOD_STARTERS
    : Object.entries(CONVERTER_STARTERS).map(([label, code]) => ({ label, code }));
}

export default function OwnCodeView(): ReactNode {
  const { state, opened, own } = useWorkspace();
  const [id, setId] = useState<OwnCodeId>(isOwnCode(state.converter) ? state.converter : "own");
  const starters = startersFor(id);
  const code = state.code[id] ?? (id === "own-b" ? state.code.own : undefined) ?? starters[0]?.code ?? "";
  const setCode = (text: string): void => edit({ code: { ...state.code, [id]: text } });
  const problem = own.problems[id];
  const markers = useMemo(
    (): Marker[] =>
      problem?.line
        ? [
            {
              severity: "error",
              message: problem.message,
              position: { line: problem.line, column: problem.column ?? 1 },
            },
          ]
        : [],
    [problem],
  );
  const highlight = useMemo(
    () => (problem?.line ? { first: problem.line, last: problem.line } : undefined),
    [problem],
  );

  const run = async (): Promise<void> => {
    if (state.code[id] !== code) setCode(code);
    if (!(await own.run(id, code))) return;
    // A link's own view waits behind its code, and a review behind both versions.
    const isFirstRun = opened.converter === id && opened.code[id] === code && !own.ran[id];
    const other = isFirstRun && opened.review?.kind === "converter" ? opened.review.converter : "none";
    if (isOwnCode(other) && !(await own.run(other, state.code[other] ?? ""))) return setId(other);
    select({ converter: id, ...(isFirstRun && { view: opened.view }) });
  };
  const compare = async (): Promise<void> => {
    for (const each of ["own", "own-b"] as const) {
      if (!(await own.run(each, state.code[each] ?? ""))) return setId(each);
    }
    select({ converter: "own-b", review: { kind: "converter", converter: "own" }, view: "review" });
  };

  return (
    <div className="view" data-testid="own-code-pane">
      <div className="toolbar">
        <Segments label="Which code" value={id} options={SLOTS} onChange={setId} />
        <div className="grow">
          <Select
            label="Start from"
            value={starters.find((starter) => starter.code === code)?.label ?? ""}
            options={[["", "your own"], ...starters.map(({ label }) => [label, label] as const)]}
            onChange={(label) => setCode(starters.find((starter) => starter.label === label)?.code ?? code)}
          />
        </div>
        {id !== "own-zod" && OWN_CODE_IDS.slice(0, 2).every((each) => state.code[each] !== undefined) && (
          <button
            type="button"
            className="button small"
            disabled={own.running}
            onClick={() => void compare()}
          >
            Compare A with B
          </button>
        )}
        <button
          type="button"
          className="button small primary"
          title="Ctrl+Enter"
          aria-busy={own.running}
          onClick={() => void run()}
        >
          <Play aria-hidden />
          Run
        </button>
      </div>
      <Editor
        key={id}
        label="Your code"
        language="typescript"
        value={code}
        markers={markers}
        highlight={highlight}
        onChange={setCode}
        onRun={() => void run()}
      />
      {problem && !own.running ? (
        <p className="callout-box" data-tone="error" role="alert" data-testid="error">
          <Message
            text={
              problem.line && !problem.message.startsWith("Line ")
                ? `Line ${problem.line}: ${problem.message}`
                : problem.message
            }
          />
        </p>
      ) : (
        <p className="changes hint" role="status">
          <span>
            <Message text={describeState(own, id, code)} />
          </span>
        </p>
      )}
    </div>
  );
}

function describeState({ ran, running }: OwnCode, id: OwnCodeId, code: string): string {
  if (running) return "Running…";
  if (ran[id])
    return ran[id].code === code
      ? "This code has run, and counts in every view."
      : "Edited since it last ran. Press Run to update the results.";
  const contract =
    id === "own-zod"
      ? "Paste a zod schema or a raw shape."
      : "The default export turns one property's schema into zod; or export `convertTool` for a whole schema.";
  return `${contract} Nothing runs until you press Run, and then apart from this page, with no network.`;
}
