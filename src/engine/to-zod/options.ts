import { checkChoice, checkLeniency } from "../choices.ts";
import { DIALECTS, type Dialect } from "../schema/dialect.ts";

/** Where to add an implied `type`. `single`: where it is one type. `arrays`: also where it is a list of types. */
export type TypeHints = "single" | "arrays" | "none";

/** A subschema that was read leniently, or that zod cannot check by itself. */
export interface ToZodWarning {
  kind: "dangling-ref" | "one-of" | "reference-validator";
  /** The subschema, as a JSON Pointer into the source. */
  pointer: string;
  message: string;
}

export interface ToZodOptions {
  /** Applies where the schema has no `$schema`. Default: `2020-12`. */
  dialect?: Dialect;
  /** The schema describes a tool's arguments, so its root accepts only objects even if it does not say so. */
  tool?: boolean;
  /** Default: `single`. */
  typeHints?: TypeHints;
  /** Parse an argument that arrived as JSON text, where the schema rejects the text and accepts its value. */
  resilient?: boolean;
  /** Fill in the `default` of an absent optional property. */
  applyDefaults?: boolean;
  /** Reject strings that break their `format`. */
  assertFormats?: boolean;
  /** `any` reads a dangling `$ref` as "anything". Default: `error`. */
  danglingRefs?: "error" | "any";
  /** `any` reads `oneOf` as `anyOf`. Default: `exact`. */
  oneOf?: "exact" | "any";
  onWarning?: (warning: ToZodWarning) => void;
}

export function checkOptions(options: ToZodOptions): void {
  checkChoice("dialect", options.dialect, DIALECTS);
  checkChoice("typeHints", options.typeHints, ["single", "arrays", "none"]);
  checkLeniency(options);
}
