import type { Patch } from "../patch.ts";
import { addType } from "./add-type.ts";
import { arrayItems, stringItems } from "./array-items.ts";
import { describeBounds, describeFormat, describePattern } from "./describe-keyword.ts";
import { dropIdleKeywords, dropUnusedDefinitions, unsetKeywords } from "./drop-keywords.ts";
import { toolMembers } from "./fix-members.ts";
import { flattenRootUnion } from "./flatten-root.ts";
import { inlineRef } from "./inline-ref.ts";
import { mergeBranches, unwrapAllOf } from "./merge-branches.ts";
import { dropNull, nullableToTypes, typesToNullable } from "./nullable.ts";
import { closeObject, emptyProperties, openObject, requireAll } from "./objects.ts";
import { nestedOneOfsToAnyOf, oneOfToAnyOf } from "./one-of-to-any-of.ts";
import { booleanSchema, constToEnum, inclusiveBounds } from "./simple-keywords.ts";
import { typeIntoBranches, typesToUnion } from "./types-to-union.ts";
import { unionToTypes } from "./union-to-types.ts";
import { dropDialect, updateDraft } from "./update-draft.ts";

export const PATCHES = {
  "add-type": addType,
  "array-items": arrayItems,
  "boolean-schema": booleanSchema,
  "close-object": closeObject,
  "const-to-enum": constToEnum,
  "describe-bounds": describeBounds,
  "describe-format": describeFormat,
  "describe-pattern": describePattern,
  "drop-dialect": dropDialect,
  "drop-idle-keywords": dropIdleKeywords,
  "drop-null": dropNull,
  "drop-unused-definitions": dropUnusedDefinitions,
  "empty-properties": emptyProperties,
  "flatten-root": flattenRootUnion,
  "inclusive-bounds": inclusiveBounds,
  "inline-ref": inlineRef,
  "mend-members": toolMembers,
  "merge-branches": mergeBranches,
  "nested-one-ofs-to-any-of": nestedOneOfsToAnyOf,
  "nullable-to-types": nullableToTypes,
  "one-of-to-any-of": oneOfToAnyOf,
  "open-object": openObject,
  "require-all": requireAll,
  "string-items": stringItems,
  "type-into-branches": typeIntoBranches,
  "types-to-nullable": typesToNullable,
  "types-to-union": typesToUnion,
  "union-to-types": unionToTypes,
  "unset-keywords": unsetKeywords,
  "unwrap-all-of": unwrapAllOf,
  "update-draft": updateDraft,
} satisfies Record<string, Patch>;

export type PatchId = keyof typeof PATCHES;
