import { type Case, isOwnCode, withShownPayload } from "../../case/case.ts";
import { caseForFile, codeInUse, inUse, minimalCase, withCallsOf } from "../../case/minimal-case.ts";
import { runningVersions } from "../../case/versions.ts";
import { catalogText } from "../../engine/catalog/write.ts";
import { pin } from "../../engine/clients/ids.ts";
import {
  NO_REDACTED_COPY,
  type Reproduction,
  reproductionOf,
  shareable,
} from "../../engine/findings/reproduction.ts";
import type { LocatedFinding } from "../../engine/findings/types.ts";
import { formatReport } from "../../engine/formats/index.ts";
import { isFromLog } from "../../engine/pipeline/steps.ts";
import { checkReport } from "../../engine/report/check-report.ts";
import { fromEntry } from "../../runtime/entries.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { zodImportedBy } from "../../sandbox/recognize.ts";
import { blockersOfCall, currentResults, isFinal, type Results, waitForResults } from "../compute/results.ts";
import { foreground } from "../compute/workers.ts";
import { isCatalogWide, showsTool } from "../layout/scope.ts";
import { caseOf, caseStore, shownInTool } from "../state/case-store.ts";
import { dismiss, notify } from "../state/notices.ts";
import { printJson } from "../widgets/print-json.ts";
import { bugReport, withLink } from "./bug-report.ts";
import { downloadCase } from "./download.ts";
import { redactedCall } from "./redacted-call.ts";
import { registrationCode } from "./registration.ts";
import { caseAsChecked, REDACTED, share } from "./share.ts";
import { type Subject, shownSubject } from "./subject.ts";

/** Waits for the final verdict. Until then, it is not known which other tools a shared case must include. */
async function finalResults(): Promise<Results> {
  const isKnown = (results: Results): boolean =>
    !results.inspection.pending &&
    (isFinal(results) || !results.setup || results.catalog.problem !== undefined);
  if (!isKnown(currentResults()))
    notify({ topic: "copy", tone: "done", message: "It will be copied once the other tools are checked." });
  const results = await waitForResults(isKnown);
  dismiss("copy");
  return caseOf().wasRecorded ? { ...results, call: await redactedCall(results) } : results;
}

function minimalCaseOfEntries(state: Case, reproduction: Reproduction<ToolEntry>, call?: string): Case {
  const tool = reproduction.tool && fromEntry(reproduction.tool);
  const tools = reproduction.tools?.map((each) =>
    tool && each === reproduction.tool ? tool : fromEntry(each),
  );
  return minimalCase(state, { ...reproduction, tool, tools: tools ?? null }, call);
}

/** The smallest case with this verdict. It includes the call's text, because default samples may change. */
function verdictCase({ tools, tool, call, analysis }: Results, state = caseAsChecked()): Case {
  if (!tool) throw new Error("No tool is selected.");
  const blockers = blockersOfCall(analysis, tool);
  const reproduction = reproductionOf(tools, { kind: "call", tool, client: state.client, blockers });
  const view = isCatalogWide(state.view) ? "schema" : state.view;
  return minimalCaseOfEntries({ ...state, view, ...shownInTool() }, reproduction, call.payload);
}

function callSubject(results: Results): Subject {
  const { tools, tool, call, inspection, analysis, observed } = results;
  const [result, schemas] = [call.result, inspection.value];
  if (!result || !schemas) throw new Error("There is no verdict.");
  const state = verdictCase(results);
  const blocker = analysis.blockers.find(({ client }) => client === state.client);
  const blockingTool = tools.find(({ name }) => name === blocker?.tool && name !== state.tool);
  const server = state.code["own-server"];
  const line = observed?.find(({ name }) => name === tool?.name)?.registration[0]?.line;
  const registration = server && line ? registrationCode(server, line, state.tool ?? "") : undefined;
  const blockedBy = blocker && blockingTool && { tool: fromEntry(blockingTool), firing: blocker.firing };
  return {
    headline: `${state.direction === "output" ? "the result of " : ""}${state.tool} with ${state.converter} and ${pin(result.client)} is ${result.outcome}`,
    markdown: () => bugReport({ state, registration, result, schemas, blockedBy }),
    reduce: (whole) => verdictCase(results, whole),
  };
}

/** The summary and the overview both show the report of the check. */
function checkSubject({ analysis: { findings, complete }, catalog, clients, tools }: Results): Subject {
  if (!complete) throw new Error("The catalog is not checked.");
  const { catalogName, converter, ...state } = inUse(caseOf());
  const origin = { source: catalogName || converter, wiretypeVersion: runningVersions(state).wiretype };
  const checked = { ...state, findings, clients, tools, catalog: catalog.summary };
  const report = { ...checkReport(checked), ...origin, converter };
  const markdown = (): string => formatReport("markdown", report, { color: false, verbose: false });
  return { headline: report.verdict.text, markdown };
}

async function subjectOnScreen(): Promise<Subject> {
  const shown = shownSubject.getState();
  if (shown) return shown;
  const results = await finalResults();
  if (isCatalogWide(caseOf().view)) return checkSubject(results);
  if (!isFromLog(currentResults().call.result)) return callSubject(results);
  // No other value gets this verdict, so report the tool's findings, which are redacted.
  const { tool, toolIndex, analysis } = await waitForResults(({ analysis }) => analysis.complete);
  const findings = (analysis.byTool[toolIndex] ?? []).map((each) => ({ ...each, toolIndex: 0 }));
  return checkSubject({ ...results, tools: tool ? [tool] : [], analysis: { ...analysis, findings } });
}

/** The versions that gave the results. Pasted code chooses its own zod and SDK, and a running server has its own. */
function describeVersions(state: Case): string {
  const { own, setup, observed } = currentResults();
  const ran = isOwnCode(state.converter) ? own.ran[state.converter] : undefined;
  const { wiretype, zod, sdk } = runningVersions({ ...state, sdk: ran?.ownSdk ?? state.sdk });
  if (setup?.serverKey)
    return `Wiretype ${wiretype}, the server's own zod and MCP SDK ${observed?.[0]?.sdk ?? 1}.x`;
  const isZod3 = ran && (zodImportedBy(ran.code) ?? ran.zod) === 3;
  return `Wiretype ${wiretype}, zod ${isZod3 ? `3 (\`zod/v3\` of ${zod})` : zod}, MCP SDK ${sdk}`;
}

/** Adds the call that is on screen to a case, and drops calls to tools that the catalog no longer has. */
function withCallOnScreen(state: Case, { tools, tool, call, catalog } = currentResults()): Case {
  if (!tool || !catalog.current || call.payload === undefined) return state;
  if (!showsTool(caseStore.getState())) return withCallsOf({ ...state, tool: null }, tools);
  return withCallsOf(withShownPayload({ ...state, ...shownInTool() }, tool.name, call.payload), tools);
}

async function wholeCase(state: Case): Promise<Case> {
  if (!state.wasRecorded) return withCallOnScreen(inUse(state));
  return withCallOnScreen(withCallsOf(inUse(state), []), await finalResults());
}

export function shareView(): Promise<void> {
  const reduce = shownSubject.getState()?.reduce ?? wholeCase;
  return share("The link", async () => ({ state: await reduce(caseAsChecked()) }));
}

export function downloadWhole(): void {
  downloadCase(withCallOnScreen(caseForFile({ ...caseAsChecked(), review: caseOf().review })));
}

export function shareTool(): Promise<void> {
  return share("The link", async () => {
    const results = await finalResults();
    const [whole, state] = [inUse(caseOf()), verdictCase(results)];
    const samples = whole.samples.filter(({ tool }) => tool === state.tool);
    const typedSchemas = whole.typedSchemas
      .filter(({ tool, occurrence }) => tool === state.tool && occurrence === whole.occurrence)
      .map((typed) => ({ ...typed, occurrence: state.occurrence }));
    return { state: { ...state, ...(!whole.wasRecorded && { samples, typedSchemas }) } };
  });
}

export function shareBugReport(): Promise<void> {
  return share("The bug report", async () => {
    const { markdown, reduce = wholeCase } = await subjectOnScreen();
    const state = caseAsChecked();
    // A pasted server's file may hold secrets, so the link has only what it published.
    const isServer = state.converter === "own-server";
    const catalog = isServer ? catalogText(currentResults().tools.map(fromEntry)) : "";
    const view = state.view === "own" ? "schema" : state.view;
    const published = { catalog, view, converter: "none", stages: null, wasObserved: true } as const;
    const footer = describeVersions(state) + (state.wasRecorded ? `\n\n${REDACTED}` : "");
    return {
      state: await reduce(isServer ? { ...state, ...published } : state),
      write: (link) => withLink(markdown(), link, footer, isServer),
    };
  });
}

export function shareTest(): Promise<void> {
  return share("The test", async () => {
    const { headline, reduce = wholeCase } = await subjectOnScreen();
    const state = await reduce(caseAsChecked());
    return { state, write: (link) => playwrightTest(state, headline.replaceAll("`", ""), link) };
  });
}

export function shareFinding(finding: LocatedFinding): Promise<void> {
  return share("A link to the smallest case", async () => {
    const { tools, setup, clients, observed } = currentResults();
    if (finding.recorded?.redacted === null) throw new Error(NO_REDACTED_COPY);
    let reproduction = reproductionOf(tools, { kind: "finding", finding: shareable(finding) });
    // Neither a schema in zod nor one with a recorded example can be minimised.
    if (setup && !observed && !finding.recorded && reproduction.tool && reproduction.tools?.length === 1) {
      const params = { tool: reproduction.tool, finding, setup, clients };
      const { tool, witness } = await foreground.request("shrink", params, { timeLimitMs: 30_000 });
      reproduction = { ...reproduction, tool, tools: [tool], witness };
    }
    const example = reproduction.witness ? printJson(reproduction.witness).text : undefined;
    const view = example ? "schema" : "summary";
    return { state: minimalCaseOfEntries({ ...caseAsChecked(), view, stages: null }, reproduction, example) };
  });
}

const TEST_IDS: Record<string, string> = { review: "review", explain: "explanation" };

/** The source of a Playwright test that opens the case, and expects its view's headline or its call's outcome. */
function playwrightTest(state: Case, headline: string, link: string): string {
  const expectation = isCatalogWide(state.view)
    ? `"${TEST_IDS[state.view] ?? "catalog-summary"}")).toContainText(${JSON.stringify(headline)}`
    : `"call-outcome")).toHaveAttribute("data-outcome", "${currentResults().call.result?.outcome}"`;
  const steps = [
    `page.goto(${JSON.stringify(link)})`,
    codeInUse(state).length > 0 && 'page.getByRole("button", { name: "Run", exact: true }).click()',
    // The overview has no headline. The summary has the one for its findings.
    state.view === "overview" && 'page.getByTestId("overview").waitFor()',
    state.view === "overview" && 'page.getByRole("tab", { name: "Summary" }).click()',
    `expect(page.getByTestId(${expectation}, { timeout: 25_000 })`,
  ];
  return `import { expect, test } from "@playwright/test";

test(${JSON.stringify(headline)}, async ({ page }) => {
${steps.map((step) => (step ? `  await ${step};\n` : "")).join("")}});
`;
}
