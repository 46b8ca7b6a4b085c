import { jsonEqual } from "../json/value.ts";
import type { Schema } from "../schema/walk.ts";
import type { Difference } from "./types.ts";

export function diffSchemas(before: Schema, after: Schema): Difference[] {
  if (jsonEqual(before, after)) return [];
  return [
    {
      kind: "undecided",
      pointer: "",
      afterPointer: "",
      path: [],
      keyword: null,
      message: "The schemas differ.",
    },
  ];
}
