import { TimeLimitError } from "../errors.ts";
import { compareFindings } from "../findings/order.ts";
import type { CheckStep, Finding, ToolReport } from "../findings/types.ts";
import { joinWords } from "../text.ts";
import type { CheckScope, ClientSelection, Runner, TaskPayload, ToolTask } from "./runner.ts";

/** What each step checks, for the message when it does not finish. */
const SUBJECTS: Record<CheckStep, string> = {
  "read-source": "its keywords",
  "read-clients": "what clients make of its schema",
  source: "its example values",
  clients: "calls through clients",
  results: "its results",
  conversion: "calls through zod",
};

const READ_STEPS = ["read-source", "read-clients"] as const;

/** Imports lazily, so that the page's first download does not include the causes. */
async function stoppedBy(toolName: string, error: unknown, lost?: string): Promise<ToolReport> {
  return (await import("../findings/stopped.ts")).stoppedBy(toolName, error, lost);
}

/** Checks one tool. If that runs out of time, it runs each step alone, so that only the slow ones are lost. */
export async function checkTool<C extends TaskPayload>(
  runner: Runner<C>,
  task: ToolTask<C> & CheckScope,
  signal?: AbortSignal,
): Promise<ToolReport> {
  try {
    return await runner.run("checkTool", task, signal);
  } catch (error) {
    if (error instanceof TimeLimitError) return checkInSteps(runner, task, signal);
    return stoppedBy(task.tool.name, error);
  }
}

/** The findings of the steps that only read a tool's schemas. */
export async function readingFindings<C extends TaskPayload>(
  runner: Runner<C>,
  task: ToolTask<C> & ClientSelection,
  signal?: AbortSignal,
): Promise<Finding[]> {
  const reports = await Promise.all(
    READ_STEPS.map((step) => runner.run("checkTool", { ...task, step }, signal)),
  );
  return reports.flatMap(({ findings }) => findings);
}

async function checkInSteps<C extends TaskPayload>(
  runner: Runner<C>,
  task: ToolTask<C> & ClientSelection,
  signal?: AbortSignal,
): Promise<ToolReport> {
  const done = new Map<CheckStep, ToolReport>();
  let failure: unknown;
  const run = (...steps: CheckStep[]): Promise<unknown> =>
    Promise.all(
      steps.map((step) =>
        runner.run("checkTool", { ...task, step }, signal).then(
          (report) => done.set(step, report),
          (error) => (failure ??= error),
        ),
      ),
    );
  await run(...READ_STEPS);
  // If `read-clients` did not finish, the converter may hang, and the remaining steps would only hang on it too.
  if (done.has("read-clients")) await run("results", "conversion", "source", "clients");

  // A full step finds all that its `read-` step does, and more exactly, so prefer it.
  const findings = [
    done.get("source") ?? done.get("read-source"),
    done.get("clients") ?? done.get("read-clients"),
    done.get("results"),
    done.get("conversion"),
  ].flatMap((report) => report?.findings ?? []);
  const { name } = task.tool;
  const lost = (Object.keys(SUBJECTS) as CheckStep[]).filter((step) => !done.has(step));
  if (lost.length > 0) {
    const subjects = joinWords(lost.map((step) => SUBJECTS[step]));
    findings.push(...(await stoppedBy(name, failure, subjects)).findings);
  }
  return { tool: name, blockers: [], ...done.get("read-clients"), findings: findings.sort(compareFindings) };
}
