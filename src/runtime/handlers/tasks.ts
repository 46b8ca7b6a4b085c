import { createTasks } from "../../engine/run/tasks.ts";
import { fromEntry } from "../entries.ts";
import type { WorkerPayload } from "../messages.ts";
import { resolveSetup } from "../setup.ts";

export const tasks = createTasks<WorkerPayload>({ tool: fromEntry, setup: resolveSetup });
