import type { Case } from "../../case/case.ts";
import { encodeCase } from "../../case/codec.ts";
import { lengthWarning } from "../../case/length.ts";
import { messageOf } from "../../engine/errors.ts";
import type { Finding } from "../../engine/findings/types.ts";
import { foreground } from "../compute/workers.ts";
import { showDialog } from "../layout/dialogs.ts";
import { withPayload } from "../state/case-store.ts";
import { indexOfFinding } from "../state/navigation.ts";
import { notify } from "../state/notices.ts";
import { runningVersions } from "../state/versions.ts";
import type { Workspace } from "../state/workspace.ts";
import { printJson } from "../widgets/print-json.ts";
import { bugReport } from "./bug-report.ts";
import { copyText } from "./copy.ts";
import { downloadCase } from "./download.ts";
import { caseOfTool } from "./narrow-case.ts";
import { playwrightTest } from "./playwright-test.ts";

/** Copies a link to a case, or a text made around it. One that is too long says so, and offers a file. */
async function share(
  what: string,
  getCase: () => Case | Promise<Case>,
  write = (link: string) => link,
): Promise<void> {
  try {
    const state = await getCase();
    const link = `${location.origin}${location.pathname}#${await encodeCase(state, runningVersions(state.sdk))}`;
    const text = write(link);
    const reason = lengthWarning(link);
    if (reason)
      showDialog({
        kind: "copy",
        title: "The link is too long",
        reason,
        text,
        download: () => downloadCase(state),
      });
    else await copyText(what, text);
  } catch (error) {
    notify({ topic: "copy", tone: "error", message: `${what} could not be made. ${messageOf(error)}` });
  }
}

/** The call goes in as text, so that the link shows the same one when starting samples change. */
function wholeCase({ state, tool, call }: Workspace): Case {
  return tool && call.payload !== undefined
    ? { ...state, tool: tool.name, payloads: withPayload(tool.name, call.payload) }
    : state;
}

function toolCase({ state, tool, call }: Workspace): Case {
  return tool ? caseOfTool(state, tool, call.payload) : state;
}

/** Results come from the code that last ran, which may have been edited since. */
function asRun({ state, own }: Workspace): Case {
  const ran = Object.entries(own.ran).map(([id, { code }]) => [id, code]);
  return { ...state, code: { ...state.code, ...Object.fromEntries(ran) } };
}

/** The least case that gives the verdict on screen: the whole catalog only where another tool is its cause. */
function verdictCase(workspace: Workspace): Case {
  const { analysis, state, tool } = workspace;
  const isBlockedByAnother = analysis.blockers.some(
    (each) => each.client === state.client && each.tool !== tool?.name,
  );
  const judged = { ...workspace, state: asRun(workspace) };
  return isBlockedByAnother ? wholeCase(judged) : toolCase(judged);
}

export function shareCatalog(workspace: Workspace): Promise<void> {
  return share("The link", () => wholeCase(workspace));
}

export function shareTool(workspace: Workspace): Promise<void> {
  return share("The link", () => toolCase(workspace));
}

export async function shareBugReport(workspace: Workspace): Promise<void> {
  const { state, tool, call, inspection } = workspace;
  const { result } = call;
  const schemas = inspection.value;
  if (!tool || !result || !schemas) return;
  const facts = {
    tool: tool.name,
    converter: state.converter,
    versions: runningVersions(state.sdk),
    result,
    schemas,
  };
  await share(
    "The bug report",
    () => verdictCase(workspace),
    (link) => bugReport({ ...facts, link }),
  );
}

export async function shareTest(workspace: Workspace): Promise<void> {
  const { state, tool, call } = workspace;
  const { result } = call;
  if (!tool || !result) return;
  const facts = { tool: tool.name, converter: state.converter, result };
  await share(
    "The test",
    () => verdictCase(workspace),
    (link) => playwrightTest({ ...facts, link }),
  );
}

export async function shareFinding(workspace: Workspace, finding: Finding): Promise<void> {
  const { tools, setup, clients } = workspace;
  const state = asRun(workspace);
  const tool = tools[indexOfFinding(workspace, finding)];
  if (!tool || !setup) return;
  await share("A link to the smallest case", async () => {
    const least = await foreground.request(
      "shrink",
      { tool, finding, setup, clients },
      { timeLimitMs: 30_000 },
    );
    const payload = least.witness ? printJson(least.witness).text : undefined;
    const view = least.witness ? "schema" : "findings";
    const client = finding.client ?? state.client;
    return caseOfTool(
      { ...state, client, view, stages: null, samples: [], review: null },
      least.tool,
      payload,
    );
  });
}
