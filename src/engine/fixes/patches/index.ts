import type { Patch } from "../patch.ts";
import { addType } from "./add-type.ts";
import { arrayItems, stringItems, tupleToArray } from "./array-items.ts";
import { dropUnusedDefinitions, redirectRef } from "./definitions.ts";
import { describeBounds, describeFormat, describePattern, describeRejected } from "./describe-keyword.ts";
import { dropIdleKeywords, dropNullDefault, unsetKeywords } from "./drop-keywords.ts";
import { enumToBounds, nullOutOfEnum } from "./enums.ts";
import { toolMembers } from "./fix-members.ts";
import { flattenRootUnion } from "./flatten-root.ts";
import { inlineRef } from "./inline-ref.ts";
import { liftKeywords } from "./lift-keywords.ts";
import { mergeBranches, unwrapAllOf } from "./merge-branches.ts";
import { dropNull, nullableToTypes, typesToNullable } from "./nullable.ts";
import { closeObject, emptyProperties, openObject, openOutput, requireAll } from "./objects.ts";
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
  "describe-rejected": describeRejected,
  "drop-dialect": dropDialect,
  "drop-idle-keywords": dropIdleKeywords,
  "drop-null": dropNull,
  "drop-null-default": dropNullDefault,
  "drop-unused-definitions": dropUnusedDefinitions,
  "empty-properties": emptyProperties,
  "enum-to-bounds": enumToBounds,
  "flatten-root": flattenRootUnion,
  "inclusive-bounds": inclusiveBounds,
  "inline-ref": inlineRef,
  "lift-keywords": liftKeywords,
  "mend-members": toolMembers,
  "merge-branches": mergeBranches,
  "nested-one-ofs-to-any-of": nestedOneOfsToAnyOf,
  "null-out-of-enum": nullOutOfEnum,
  "nullable-to-types": nullableToTypes,
  "one-of-to-any-of": oneOfToAnyOf,
  "open-object": openObject,
  "open-output": openOutput,
  "redirect-ref": redirectRef,
  "require-all": requireAll,
  "string-items": stringItems,
  "tuple-to-array": tupleToArray,
  "type-into-branches": typeIntoBranches,
  "types-to-nullable": typesToNullable,
  "types-to-union": typesToUnion,
  "union-to-types": unionToTypes,
  "unset-keywords": unsetKeywords,
  "unwrap-all-of": unwrapAllOf,
  "update-draft": updateDraft,
} satisfies Record<string, Patch>;

export type PatchId = keyof typeof PATCHES;
