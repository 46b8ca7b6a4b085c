import { localRunner } from "../../engine/run/tasks.ts";
import { fromEntry } from "../entries.ts";
import type { TaskApi, WorkerPayload } from "../messages.ts";
import { resolveSetup } from "../setup.ts";

const runner = localRunner<WorkerPayload>({ tool: fromEntry, setup: resolveSetup });

export const runTask: TaskApi["runTask"] = ({ task, params }) => runner.run(task, params as never);
