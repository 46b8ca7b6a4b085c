import * as zod4 from "zod";
import * as mini from "zod/mini";
import * as zod3 from "zod/v3";
import type { ZodVersion } from "../engine/hosts/observed/types.ts";

const asModule = (z: object): object => ({ ...z, z, default: z, __esModule: true });

const BY_VERSION: Record<ZodVersion, object> = { 3: asModule(zod3), 4: asModule(zod4) };
const MINI = asModule(mini);

const SUBPATHS = new Map([
  ["zod/v3", BY_VERSION[3]],
  ["zod/v4", BY_VERSION[4]],
  ["zod/v4/core", asModule(zod4.core)],
  ["zod/mini", MINI],
  ["zod/v4-mini", MINI],
  ["zod/v4/mini", MINI],
]);

/** The module for an import such as `zod/v3`. Plain `zod` is the `chosen` version. Undefined for other imports. */
export function zodModule(name: string, chosen: ZodVersion): object | undefined {
  return name === "zod" ? BY_VERSION[chosen] : SUBPATHS.get(name);
}
