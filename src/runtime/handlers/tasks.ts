import { createTasks } from "../../engine/run/tasks.ts";
import { fromEntry } from "../entries.ts";
import type { Subject } from "../messages.ts";
import { resolveSetup } from "../subjects.ts";

export const tasks = createTasks<Subject>({ tool: fromEntry, setup: resolveSetup });
