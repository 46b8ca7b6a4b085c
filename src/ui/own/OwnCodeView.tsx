import { Play } from "lucide-react";
import { type ReactNode, useEffect, useMemo } from "react";
import { isOwnCatalog, isOwnCode, type OwnCodeId } from "../../case/case.ts";
import { codeInUse } from "../../case/minimal-case.ts";
import { count, joinWords } from "../../engine/text.ts";
import { messageWithLine } from "../../sandbox/protocol.ts";
import { slotOfCode, ZOD_3_ONLY, zodImportedBy } from "../../sandbox/recognize.ts";
import { runOwnCode } from "../compute/own-code.ts";
import { type RanCode, useResults } from "../compute/results.ts";
import { useCheckReport } from "../compute/useCheckReport.ts";
import { Editor } from "../editor/Editor.tsx";
import type { Marker } from "../editor/types.ts";
import { setBaseline } from "../review/baseline.ts";
import { caseOf, setSelection, useOpenCase, useSelection, useWork } from "../state/case-store.ts";
import { navigate } from "../state/history.ts";
import { useRemembered } from "../state/memory.ts";
import { replaceWork } from "../state/saving.ts";
import { Button, Segments, Select } from "../widgets/controls.tsx";
import { ErrorBox, Message } from "../widgets/feedback.tsx";
import { SLOTS } from "./slots.ts";
import "./own.css";

const SLOT_OPTIONS = Object.entries(SLOTS).map(([id, { label }]) => [id as OwnCodeId, label] as const);
const CONVERTERS = ["own", "own-b"] as const;

export default function OwnCodeView(): ReactNode {
  const { own } = useResults("own");
  const { converter, focus } = useSelection("converter", "focus");
  const { opened } = useOpenCase("opened");
  const { code: texts } = useWork("code");
  const pendingSlots = codeInUse(opened);
  const [id, setId] = useRemembered<OwnCodeId>(
    "own slot",
    isOwnCode(converter) ? converter : (pendingSlots[0] ?? "own"),
  );
  const focusedLine = isOwnCatalog(converter) ? focus?.line : undefined;
  useEffect(() => {
    if (focusedLine && isOwnCode(converter)) setId(converter);
  }, [focus]);

  const { starters } = SLOTS[id];
  const code = texts[id] ?? (id === "own-b" ? texts.own : undefined) ?? starters[0]?.code ?? "";
  const hasUserCode = (slot: OwnCodeId): boolean =>
    texts[slot] !== undefined && !SLOTS[slot].starters.some((starter) => starter.code === texts[slot]);
  const setCode = (text: string, isOverwritten = false): void =>
    replaceWork(
      { code: { ...texts, [id]: text } },
      isOverwritten && hasUserCode(id) && "Your code was replaced.",
    );
  const moveCode = (slot: OwnCodeId): void => {
    const { [id]: _moved, ...others } = texts;
    const what = `Your code moved to ${SLOTS[slot].label}, in place of what was there.`;
    replaceWork({ code: { ...others, [slot]: code } }, hasUserCode(slot) && what);
    setId(slot);
  };

  const markers = useMarkers(id, code);
  const line = own.problems[id]?.line ?? (id === converter ? focusedLine : undefined);
  const highlight = useMemo(() => (line ? { line } : undefined), [line]);

  const runAll = async (slots: readonly OwnCodeId[]): Promise<boolean> => {
    for (const slot of slots) {
      if (await runOwnCode(slot, texts[slot] ?? "")) continue;
      setId(slot);
      return false;
    }
    return true;
  };
  const run = async (): Promise<void> => {
    const isFirstRun = pendingSlots.includes(id) && opened.code[id] === code && !own.ran[id];
    // Code from a link stays in the slot (server, zod schema or converter) that its sender chose.
    const slot = isFirstRun ? id : (slotOfCode(code, id) ?? id);
    if (slot !== id) moveCode(slot);
    else if (texts[id] !== code) setCode(code);
    if (!(await runOwnCode(slot, code))) return;
    // A review needs both of its converters, and a reload forgets that they ran.
    const compared = codeInUse({ ...caseOf(), view: "review" }).filter((each) => !isOwnCatalog(each));
    if (!(await runAll(compared.filter((each) => each !== slot && !own.ran[each])))) return;
    setSelection(
      isFirstRun ? { converter: opened.converter, view: opened.view } : { converter: slot, focus: null },
    );
  };
  const compare = async (): Promise<void> => {
    if (!(await runAll(CONVERTERS))) return;
    setBaseline({ kind: "converter", converter: "own" });
    navigate({ converter: "own-b", view: "review" });
  };

  return (
    <div className="view" data-testid="own-code-pane">
      <div className="toolbar">
        <Segments label="Which code" value={id} options={SLOT_OPTIONS} onChange={setId} />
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
        {!isOwnCatalog(id) && CONVERTERS.every((each) => texts[each] !== undefined) && (
          <Button label="Compare A with B" disabled={own.running} onClick={() => void compare()} />
        )}
        <ZodChoice code={code} />
        <Button
          primary
          icon={Play}
          label="Run"
          title="Ctrl+Enter"
          aria-busy={own.running}
          onClick={() => void run()}
        />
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
      <RunStatus id={id} code={code} />
    </div>
  );
}

function ZodChoice({ code }: { code: string }): ReactNode {
  const { zod } = useSelection("zod");
  const imported = zodImportedBy(code);
  return (
    <Select
      label="zod"
      title={imported ? "The code's import names its version." : 'The version that an import of "zod" gives'}
      value={String(imported ?? zod)}
      options={(imported ? [imported] : [3, 4]).map((version) => [String(version), `${version}.x`])}
      onChange={(next) => setSelection({ zod: next === "3" ? 3 : 4 })}
    />
  );
}

/** Editor markers for the code's error, or else for its findings. None if it was edited since its last run. */
function useMarkers(id: OwnCodeId, code: string): Marker[] {
  const { own, analysis, setup } = useResults("own", "analysis", "setup");
  const problem = own.problems[id];
  const isChecked = setup?.converter === id && setup.code === code;
  return useMemo((): Marker[] => {
    if (problem?.line) {
      const position = { line: problem.line, column: problem.column ?? 1 };
      return [{ severity: "error", message: problem.message, position }];
    }
    return (isChecked ? analysis.findings : []).flatMap(({ severity, message, advice, file, position }) =>
      file && position && severity !== "info"
        ? [{ severity, message: `${message}\n${advice}`, position }]
        : [],
    );
  }, [problem, isChecked, analysis.findings]);
}

/** Shows the outcome of running one piece of pasted code. */
function RunStatus({ id, code }: { id: OwnCodeId; code: string }): ReactNode {
  const { own, analysis, setup } = useResults("own", "analysis", "setup");
  const [problem, ran] = [own.problems[id], own.ran[id]];
  const causes = useCheckReport().causes.filter(({ severity }) => severity !== "info").length;
  const { zod } = useSelection("zod");
  const [oldName] = (zod === 4 && !zodImportedBy(code) && ZOD_3_ONLY.exec(code)) || [];
  const hint = oldName ? `\`${oldName}\` is from zod 3, and zod 4 is chosen. Choose 3.x above.` : "";
  if (problem && !own.running)
    return <ErrorBox text={`${messageWithLine(problem)} ${hint && `(${hint})`}`} />;
  const isCurrent = !own.running && ran?.code === code;
  const isShown = isCurrent && ran.catalog && setup?.converter === id && analysis.complete;
  const gaps = isCurrent ? [...ran.gaps.map(messageWithLine), hint].filter(Boolean) : [];
  return (
    <>
      {gaps.length > 0 && (
        <ul className="callout-box own-gaps" data-tone="warning" aria-label="What is not checked">
          {gaps.map((gap, index) => (
            <Message as="li" key={index} text={gap} />
          ))}
        </ul>
      )}
      <div className="changes">
        <Message
          as="p"
          className="grow hint"
          role="status"
          text={own.running ? "Running…" : describeState(id, code, ran)}
        />
        {isShown && (
          <Button
            label={causes > 0 ? `Show ${count(causes, "cause")}` : "Show the summary"}
            onClick={() => navigate({ view: "summary" })}
          />
        )}
      </div>
    </>
  );
}

function describeState(id: OwnCodeId, code: string, ran: RanCode | undefined): string {
  if (!ran)
    return `${SLOTS[id].hint} Nothing runs until you press Run, and then in a sandbox, with no network.`;
  if (ran.code !== code) return "Edited since it last ran. Press Run to update the results.";
  const imported = zodImportedBy(code);
  const versions = [`zod ${imported ?? ran.zod}`, ...(ran.catalog ? [`SDK ${ran.ownSdk ?? ran.sdk}.x`] : [])];
  const outcome = ran.catalog ? `gave ${count(ran.catalog.tools.length, "tool")}` : "applies in every view";
  const other = imported ? "" : ` If your project has zod ${ran.zod === 4 ? 3 : 4}, choose it above.`;
  const lowLevel =
    id === "own-server" && ran.inside?.length === 0
      ? " They hold no zod schemas, so calls are checked against the published schemas."
      : "";
  return `This code ran with ${joinWords(versions)}, and ${outcome}.${lowLevel}${other}`;
}
