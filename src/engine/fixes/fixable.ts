import type { CauseId } from "../causes/index.ts";
import type { PatchId } from "./patches/index.ts";

const UNION: PatchId[] = ["merge-branches", "union-to-types", "add-type", "one-of-to-any-of"];
const OLD_SPELLING: PatchId[] = ["update-draft", "drop-dialect"];

/**
 * The patches that may mend each cause, apart from their code, so that the page can ask without loading that.
 * Of two that both work, the earlier is applied.
 */
export const PATCHES_BY_CAUSE: Partial<Record<CauseId, readonly PatchId[]>> = {
  untyped: ["boolean-schema", "inline-ref", ...UNION, "const-to-enum"],
  "root-not-object": ["add-type", "flatten-root", "inline-ref"],
  "root-union": ["flatten-root"],
  "open-root": ["flatten-root", "drop-idle-keywords"],
  "boolean-schema": ["boolean-schema", "drop-idle-keywords"],
  "array-without-items": ["array-items", "string-items"],
  tuple: ["update-draft", "array-items"],
  "invalid-keyword": ["unset-keywords", "nullable-to-types", ...OLD_SPELLING],
  dialect: [...OLD_SPELLING, "array-items"],
  "unfollowed-ref": ["inline-ref"],
  "ref-into-properties": ["inline-ref"],
  "nullable-keyword": ["nullable-to-types"],
  "unused-definitions": ["drop-unused-definitions"],
  "large-schema": ["drop-unused-definitions"],
  "overlapping-branches": ["merge-branches", "one-of-to-any-of", "nested-one-ofs-to-any-of"],
  unsatisfiable: ["merge-branches", "one-of-to-any-of", "nested-one-ofs-to-any-of"],
  "scalar-union": [...UNION, "types-to-nullable", "drop-null"],
  "nullable-union": [...UNION, "types-to-nullable", "drop-null"],
  "untyped-union": [...UNION, "drop-null"],
  "type-beside-union": ["type-into-branches", "union-to-types", "merge-branches"],
  "keyword-beside-ref": ["inline-ref"],
  "advanced-pattern": ["describe-pattern"],
  "unknown-format": ["describe-format"],
  "large-bound": ["describe-bounds"],
  "non-string-enum": ["drop-null"],
  "type-list": ["types-to-nullable", "types-to-union", "drop-null"],
  "all-of": ["unwrap-all-of", "flatten-root"],
  "open-object": ["open-object"],
  "bare-object": ["open-object", "empty-properties"],
  "dropped-keyword": ["const-to-enum", "one-of-to-any-of", "nullable-to-types", "inclusive-bounds"],
  "unsupported-keyword": [
    "drop-idle-keywords",
    "const-to-enum",
    "one-of-to-any-of",
    "inclusive-bounds",
    "inline-ref",
    "unwrap-all-of",
    "nullable-to-types",
    "type-into-branches",
    "union-to-types",
    "drop-unused-definitions",
    ...OLD_SPELLING,
  ],
  "strict-mode": [
    "one-of-to-any-of",
    "unwrap-all-of",
    "drop-idle-keywords",
    "flatten-root",
    "close-object",
    "require-all",
  ],
  "malformed-member": ["mend-members"],
  "type-lost": ["inline-ref", ...UNION],
};

/** Whether any patch is known for a cause. Only a trial shows whether one works on a given tool. */
export function canFix(cause: CauseId): boolean {
  return cause in PATCHES_BY_CAUSE;
}
