import { Play } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { isOwnCode, OWN_CODE_IDS, type OwnCodeId } from "../../case/case.ts";
import { codeInUse } from "../../case/proof.ts";
import { CONVERTER_STARTERS, ZOD_STARTERS } from "../../sandbox/starters.ts";
import { runOwnCode } from "../compute/own-code.ts";
import type { OwnCode } from "../compute/results.ts";
import { useResults } from "../compute/results.ts";
import { Editor } from "../editor/Editor.tsx";
import type { Marker } from "../editor/types.ts";
import { setBaseline } from "../review/baseline.ts";
import { edit, look, useOpenCase, usePlace, useWork } from "../state/case-store.ts";
import { go } from "../state/history.ts";
import { useRemembered } from "../state/memory.ts";
import { replaceWork } from "../state/saving.ts";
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
  const { own } = useResults("own");
  const { converter } = usePlace("converter");
  const { opened } = useOpenCase("opened");
  const { code: texts } = useWork("code");
  const awaited = codeInUse(opened);
  const [id, setId] = useRemembered<OwnCodeId>(
    "own slot",
    isOwnCode(converter) ? converter : (awaited[0] ?? "own"),
  );
  const starters = startersFor(id);
  const code = texts[id] ?? (id === "own-b" ? texts.own : undefined) ?? starters[0]?.code ?? "";
  const setCode = (text: string, isOverwritten = false): void => {
    const change = { code: { ...texts, [id]: text } };
    const isTheirs = texts[id] !== undefined && !starters.some((starter) => starter.code === code);
    if (isOverwritten && isTheirs) replaceWork(change, "Your code was replaced.");
    else edit(change);
  };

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
    if (texts[id] !== code) setCode(code);
    if (!(await runOwnCode(id, code))) return;
    const isFirstRun = awaited.includes(id) && opened.code[id] === code && !own.ran[id];
    if (!isFirstRun) return look({ converter: id });
    // A link's own view waits behind its code, and a review behind both versions.
    for (const other of awaited.filter((each) => each !== id)) {
      if (!(await runOwnCode(other, texts[other] ?? ""))) return setId(other);
    }
    look({ converter: opened.converter, view: opened.view });
  };
  const compare = async (): Promise<void> => {
    for (const each of ["own", "own-b"] as const) {
      if (!(await runOwnCode(each, texts[each] ?? ""))) return setId(each);
    }
    setBaseline({ kind: "converter", converter: "own" });
    go({ converter: "own-b", view: "review" });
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
            onChange={(label) =>
              setCode(starters.find((starter) => starter.label === label)?.code ?? code, label !== "")
            }
          />
        </div>
        {id !== "own-zod" && OWN_CODE_IDS.slice(0, 2).every((each) => texts[each] !== undefined) && (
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
        documentKey={id}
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
