import { Download, Link } from "lucide-react";
import type { ReactNode } from "react";
import { type Case, isOwnCatalog, NOTHING_OMITTED } from "../../case/case.ts";
import { caseOfError, hideCredentials, withTools } from "../../case/minimal-case.ts";
import type { Candidate, Explanation } from "../../engine/explain/types.ts";
import { explanationText } from "../../engine/formats/explanation-text.ts";
import { codeBlock } from "../../engine/formats/markdown-text.ts";
import { pick } from "../../engine/json/value.ts";
import { explain } from "../../engine/run/explain.ts";
import { fromEntry } from "../../runtime/entries.ts";
import type { ErrorFix } from "../../runtime/fix-error.ts";
import type { CatalogSummary } from "../../runtime/messages.ts";
import { useResults } from "../compute/results.ts";
import { useRun } from "../compute/tasks.ts";
import { background, readCatalogText } from "../compute/workers.ts";
import { applyFixes, undoFix } from "../fixes/apply.ts";
import { downloadCatalog } from "../share/download.ts";
import { caseAsChecked, share } from "../share/share.ts";
import { useShownSubject } from "../share/subject.ts";
import { currentWork, editWork, useSelection, useWork } from "../state/case-store.ts";
import { useRemembered } from "../state/memory.ts";
import { Button } from "../widgets/controls.tsx";
import { Progress } from "../widgets/feedback.tsx";
import { Fact, Panel } from "../widgets/Panel.tsx";
import { type Answer, DiagnosisFacts } from "./DiagnosisFacts.tsx";
import "./explain.css";

const NO_CATALOG: CatalogSummary = { format: "", tools: [], problems: [] };
const MAX_QUOTED_LENGTH = 10_000;

/** A fix that was applied here: the case and the answer before it, and the catalog's text after. */
interface AppliedPatch {
  state: Case;
  answer: Answer;
  patch: ErrorFix;
  text: string;
}

/** The view where the user pastes an error message, and gets its cause, a fix and a link to share. */
export default function ExplainView(): ReactNode {
  const { error: message, catalog: text } = useWork("error", "catalog");
  const { converter } = useSelection("converter");
  const { catalog: reading, setup } = useResults("catalog", "setup");
  const hasCatalog = text.trim() !== "" || isOwnCatalog(converter);
  const catalog = !hasCatalog ? NO_CATALOG : reading.current ? reading.summary : undefined;
  const hasMessage = message.trim() !== "";
  const run = useRun<Candidate[], Answer>(
    (watch) => {
      if (!catalog || !setup || !hasMessage) return null;
      const explanation = explain(background, { catalog, setup, message }, watch);
      return explanation.then((found) => ({ ...found, catalog, setup, message }));
    },
    [catalog, setup, hasMessage, message],
  );
  const { whole: answer, error } = run;
  const problem =
    (hasCatalog && reading.problem && `The catalog cannot be read. ${reading.problem.message}`) ||
    (setup ? error : "The code has not run yet. Under Own code, press Run.");
  return (
    <div className="report explain" data-testid="explanation" aria-busy={hasMessage && !answer && !problem}>
      <label className="field">
        The error that a user got
        <textarea
          // biome-ignore lint/a11y/noAutofocus: the user has just asked to enter an error, and the view has nothing else
          autoFocus={!hasMessage}
          spellCheck={false}
          placeholder="Paste it as it came: in JSON, in a log or cut off. It stays in your browser."
          value={message}
          onChange={({ target }) => editWork({ error: target.value })}
        />
      </label>
      {!hasMessage ? null : problem ? (
        <Panel tone="warning" headline={problem} />
      ) : answer ? (
        <AnswerPanel answer={answer} hasCatalog={hasCatalog} />
      ) : (
        <Panel tone="waiting" headline="Looking for the cause…" aside={<Progress {...run} />} />
      )}
    </div>
  );
}

function AnswerPanel({ answer, hasCatalog }: { answer: Answer; hasCatalog: boolean }): ReactNode {
  const { error, catalog: text } = useWork("error", "catalog");
  const [fixed, setFixed] = useRemembered<AppliedPatch | null>("fixed error", null);
  const { verdict, meaning, culprits, unsearched } = answer;
  const [first] = culprits;
  const apply = async (patch: ErrorFix): Promise<void> => {
    const state = caseAsChecked();
    const after = await applyFixes(patch.changed, "The fix was applied.", first?.finding.cause);
    if (after !== null) setFixed({ state, answer, patch, text: after });
  };
  const isClear = !first && unsearched.length === 0;
  if (isClear && fixed?.text === text && fixed.state.error === error) return <FixedPanel {...fixed} />;
  return (
    <Panel
      tone={first ? "error" : !isClear ? "warning" : meaning ? "info" : "neutral"}
      headline={verdict}
      aside={<CopyLinkButton answer={answer} />}
    >
      {first ? (
        <DiagnosisFacts answer={answer} first={first} onApply={apply} />
      ) : (
        meaning && (
          <dl className="facts">
            <Fact label="Sent by" text={meaning.refusedBy} />
            <Fact label="It means" text={meaning.summary} />
            <Fact label="If so" text={meaning.advice} />
            <Fact
              label="Next"
              text={`Drop, paste or open ${hasCatalog ? "another" : "your server's"} \`tools/list\`, and it is searched for this error.`}
            />
          </dl>
        )
      )}
    </Panel>
  );
}

function FixedPanel({ state, answer, patch }: AppliedPatch): ReactNode {
  return (
    <Panel
      tone="ok"
      headline="Fixed: nothing in this catalog causes this error any more."
      aside={<CopyLinkButton answer={answer} state={state} />}
    >
      <dl className="facts">
        <Fact label="It was" text={answer.verdict} />
        <Fact label="Changed" text={`${[...new Set(patch.applied.map(({ title }) => title))].join(". ")}.`} />
        <Fact label="Next">
          <p>Make the same change in your server. The link shows the problem as it was before the fix.</p>
          <div className="actions">
            <Button
              primary
              icon={Download}
              label="Download the catalog"
              onClick={() => downloadCatalog(currentWork())}
            />
            <Button label="Undo the fix" onClick={undoFix} />
          </div>
        </Fact>
      </dl>
    </Panel>
  );
}

/** Shares an answer, here and through the Share menu. `state` is the case that gave it, by default the open one. */
function CopyLinkButton({ answer, state }: { answer: Answer; state?: Case }): ReactNode {
  const reduce = (open: Case): Promise<Case> => smallestCase(state ?? open, answer);
  const markdown = (): string =>
    [answer.message, explanationText(answer, { color: false })]
      .map((text) => codeBlock(hideCredentials(text).slice(0, MAX_QUOTED_LENGTH), "text"))
      .join("\n\n");
  useShownSubject({ headline: answer.verdict, markdown, reduce });
  const copy = (): void => void share("The link", async () => ({ state: await reduce(caseAsChecked()) }));
  return <Button icon={Link} label="Copy link to this answer" onClick={copy} />;
}

function answerKey({ verdict, culprits }: Explanation): string {
  const locations = culprits.map(({ finding }) => pick(finding, ["tool", "schema", "pointer", "rule"]));
  return JSON.stringify([verdict, locations]);
}

/** Keeps only the tools that cause the error, unless that changes the answer (a message may cite a tool's index). */
async function smallestCase(state: Case, answer: Answer): Promise<Case> {
  const names = new Set(answer.culprits.map(({ finding }) => finding.tool));
  const tools = answer.catalog.tools.filter(({ name }) => names.has(name));
  if (answer.meaning === null && names.size === 0)
    return caseOfError({ ...state, catalog: "", catalogName: "", ...NOTHING_OMITTED });
  if (tools.length > 0) {
    const smallest = caseOfError(withTools(state, tools.map(fromEntry), answer.catalog.tools.length));
    const read = await readCatalogText(smallest.catalog);
    const again =
      read.ok &&
      (await explain(background, { catalog: read.value, setup: answer.setup, message: state.error }));
    if (again && answerKey(again) === answerKey(answer)) return smallest;
  }
  return caseOfError(state);
}
