import type { ZodPart } from "../../hosts/observed/types.ts";

interface NonJsonType {
  /** As its author wrote it. */
  written: string;
  /** The nearest type that JSON has. */
  standIn: string;
  standInZod3?: string;
}

const NON_JSON_TYPES: Record<string, NonJsonType> = {
  date: {
    written: "z.date()",
    standIn: "z.iso.datetime({ offset: true })",
    standInZod3: "z.string().datetime({ offset: true })",
  },
  bigint: { written: "z.bigint()", standIn: "z.string().regex(/^-?\\d+$/)" },
  set: { written: "z.set()", standIn: "z.array(z.string())" },
  map: { written: "z.map()", standIn: "z.record(z.string(), z.string())" },
  custom: { written: "z.custom()", standIn: "z.string()" },
  transform: { written: ".transform()", standIn: ".pipe(z.string())" },
  undefined: { written: "z.undefined()", standIn: "z.null().optional()" },
  void: { written: "z.void()", standIn: "z.null().optional()" },
  nan: { written: "z.nan()", standIn: "z.null()" },
  symbol: { written: "z.symbol()", standIn: "z.string()" },
  function: { written: "z.function()", standIn: "z.string()" },
};

/** Undefined for a type that JSON has. */
export function nonJsonType({ type, zod, coerces }: ZodPart): Omit<NonJsonType, "standInZod3"> | undefined {
  const known = NON_JSON_TYPES[type];
  if (!known) return undefined;
  return {
    written: coerces ? known.written.replace("z.", "z.coerce.") : known.written,
    standIn: (zod === 3 && known.standInZod3) || known.standIn,
  };
}
