import { LOOSE_OBJECT, shallowConverter } from "./shallow.ts";
import type { Converter } from "./types.ts";

export const looseObject: Converter = shallowConverter("loose-object", {
  union: () => LOOSE_OBJECT,
  object: LOOSE_OBJECT,
});
