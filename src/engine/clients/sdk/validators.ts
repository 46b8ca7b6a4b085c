import { memoize } from "../../cache/memoize.ts";
import type { Json, JsonObject } from "../../json/value.ts";
import { code } from "../../text.ts";
import type { Failure } from "../ajv/check.ts";
import { type AjvBuild, type CompileError, compileError } from "../ajv/compiles.ts";
import { fitsFormat } from "../ajv/formats.ts";
import { locationOf, runAjv } from "../ajv/run.ts";

/** `pointer` is that of the subschema that failed. */
export type SdkFailure = Failure & { pointer: string };

/** The validator that an SDK's client builds on Node: Ajv with formats, and no check of the schema itself. */
interface SdkValidator {
  compileError(schema: JsonObject): CompileError | undefined;
  /** Validates a value against a schema that compiles. Null if the result cannot be determined. */
  failures(schema: JsonObject, value: Json): SdkFailure[] | null;
}

function validator(buildFor: (schema: JsonObject) => AjvBuild | CompileError): SdkValidator {
  return {
    compileError: memoize((schema: JsonObject) => {
      const build = buildFor(schema);
      return typeof build === "string" ? compileError(schema, build) : build;
    }),
    failures(schema, value) {
      const build = buildFor(schema);
      if (typeof build !== "string") return null;
      const { valid, failures } = runAjv(schema, value, { build, allErrors: true, formats: fitsFormat });
      return valid === null
        ? null
        : failures.map((failure) => ({ ...failure, ...locationOf(schema, failure, build) }));
    },
  };
}

/** Reads every schema as draft-07. */
export const SDK_1 = validator(() => "draft-07");

export const SDK_2 = validator(({ $schema }) => {
  if (typeof $schema !== "string") return "2020-12";
  const known = /^https?:\/\/json-schema\.org\/(?:draft\/(2020-12|2019-09)|draft-0[67])\/schema#?$/.exec(
    $schema,
  );
  if (known) return (known[1] ?? "draft-07") as AjvBuild;
  return {
    pointer: "",
    reason: `the dialect ${code($schema)}`,
    thrown:
      `JSON Schema declares an unsupported dialect ("$schema": "${$schema.slice(0, 200)}"). The default validator supports JSON Schema 2020-12, ` +
      "2019-09, draft-07, and draft-06; pass a pre-configured Ajv instance to AjvJsonSchemaValidator(ajv) to validate other dialects.",
    cause: "dialect",
  };
});
