import type { Json } from "../json/value.ts";
import type { Dialect } from "./dialect.ts";
import { readingOf, readSchema } from "./reader.ts";
import { type Leniency, ValidationRun, type Verdict } from "./validation/validation.ts";
import type { Schema } from "./walk.ts";

export type { Leniency, Verdict };
export type Validator = (value: Json) => Verdict;

interface ValidatorOptions extends Leniency {
  dialect?: Dialect;
}

/** The reference validator: it follows the specification and ignores `format`. It reads the schema on first use. */
export function createValidator(source: Schema, options: ValidatorOptions = {}): Validator {
  const { dialect } = options;
  let root: Schema | undefined;
  return (value) => {
    root ??= (dialect ? readSchema(source, { dialect }) : readingOf(source)).root;
    return validateNode(root, value, options);
  };
}

/** Runs the reference validator on a schema that is already in the normal form. */
export function validateNode(node: Schema, value: Json, leniency?: Leniency): Verdict {
  return new ValidationRun(leniency).verdict(node, value);
}
