import type { ZodPart } from "../../hosts/observed/types.ts";

interface NonJsonType {
  /** As its author wrote it. */
  written: string;
  /** The nearest type that JSON has. */
  replacement: string;
  /** The function that turns the replacement's string back into this type. */
  convert?: string;
}

const NON_JSON_TYPES: Record<string, NonJsonType> = {
  date: { written: "z.date()", replacement: "z.iso.datetime({ offset: true })", convert: "new Date" },
  bigint: { written: "z.bigint()", replacement: "z.string().regex(/^-?\\d+$/)", convert: "BigInt" },
  set: { written: "z.set()", replacement: "z.array(z.string())" },
  map: { written: "z.map()", replacement: "z.record(z.string(), z.string())" },
  custom: { written: "z.custom()", replacement: "z.string()" },
  transform: { written: ".transform()", replacement: ".pipe(z.string())" },
  undefined: { written: "z.undefined()", replacement: "z.null().optional()" },
  void: { written: "z.void()", replacement: "z.null().optional()" },
  nan: { written: "z.nan()", replacement: "z.null()" },
  symbol: { written: "z.symbol()", replacement: "z.string()" },
  function: { written: "z.function()", replacement: "z.string()" },
};

/** How a zod type that JSON lacks is written, and what to use instead. Undefined for a type that JSON has. */
export function nonJsonType({ type, zod, coerces }: ZodPart): NonJsonType | undefined {
  const known = NON_JSON_TYPES[type];
  if (!known) return undefined;
  return {
    ...known,
    written: coerces ? known.written.replace("z.", "z.coerce.") : known.written,
    // zod 3 has no `z.iso`.
    replacement: zod === 3 ? known.replacement.replace("z.iso.", "z.string().") : known.replacement,
  };
}
