import { CATALOG_CAUSES } from "./catalog.ts";
import { CONVERSION_CAUSES } from "./conversion.ts";
import { RESULT_CAUSES } from "./results.ts";
import { SCHEMA_CAUSES } from "./schema.ts";
import type { CauseKind } from "./types.ts";
import { ZOD_CAUSES } from "./zod.ts";

const KINDS = { ...SCHEMA_CAUSES, ...CONVERSION_CAUSES, ...ZOD_CAUSES, ...CATALOG_CAUSES, ...RESULT_CAUSES };

/** Stable, since reports print it. */
export type CauseId = keyof typeof KINDS;

export const CAUSES: Record<CauseId, CauseKind<CauseId>> = KINDS;
