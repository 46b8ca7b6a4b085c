import { shallowConverter, UNKNOWN } from "./shallow.ts";
import type { Converter } from "./types.ts";

export const opaque: Converter = shallowConverter("opaque", { union: () => UNKNOWN, object: UNKNOWN });
