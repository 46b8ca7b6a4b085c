import { isObject } from "../../json/value.ts";
import { LOOSE_OBJECT, shallowConverter, UNKNOWN } from "./shallow.ts";
import type { Converter } from "./types.ts";

export const objectUnions: Converter = shallowConverter("object-unions", {
  union: (variants) =>
    variants.every((variant) => isObject(variant) && variant.type === "object") ? LOOSE_OBJECT : UNKNOWN,
  object: LOOSE_OBJECT,
});
