import { isObject, type Json, type JsonObject, jsonEqual } from "../../json/value.ts";
import { uniqueBy } from "../../lists.ts";
import { INVALID_KEYWORD, UNDECLARED_REQUIRED, UNTYPED } from "../../rules/common-examples.ts";
import { arg, args, NUMBER, STRING } from "../../rules/examples.ts";
import type { Variant } from "../../samples/variant.ts";
import { describeIssue } from "../../schema/issue.ts";
import { KEYWORDS } from "../../schema/keywords.ts";
import { metaErrors } from "../../schema/meta.ts";
import { brokenPatternOf } from "../../schema/pattern.ts";
import { readingOf } from "../../schema/reader.ts";
import { createValidator, LENIENT, validateNode } from "../../schema/validator.ts";
import { requiredOf } from "../../schema/walk.ts";
import { code, codeList } from "../../text.ts";
import { subject } from "../wording.ts";
import type { SourceProblem, SourceRule } from "./rule.ts";

/** Each lower limit, with its upper one. */
export const RANGES = {
  minimum: "maximum",
  minLength: "maxLength",
  minItems: "maxItems",
  minProperties: "maxProperties",
} as const;
const RANGE_PAIRS = Object.entries(RANGES);

export const unsatisfiable: SourceRule = {
  id: "source/unsatisfiable",
  cause: "unsatisfiable",
  harm: "call-broken",
  title: "No value can pass",
  advice: "Merge the repeated branches, or remove one of the keywords that contradict each other.",
  examples: args({ ...NUMBER, minimum: 10, maximum: 1 }, { ...NUMBER, minimum: 1, maximum: 10 }),
  property({ path, merged, variants }) {
    if (variants.length > 0) return undefined;
    // `false` and `not: {}` forbid a key on purpose.
    if (!merged.parts.some(({ schema }) => "type" in schema && !("not" in schema))) return undefined;
    return { message: `${subject(path)} can have no value, since its keywords leave no type in common` };
  },
  subschema({ schema, position, variant }) {
    for (const [low, high] of RANGE_PAIRS) {
      const least = schema[low];
      if (typeof least === "number" && least > variant.limit(high))
        return {
          message: `${subject(position.path)} can have no value, since its \`${low}\` is above its \`${high}\``,
        };
    }
    return undefined;
  },
};

/** The other rules about a schema's keywords, and about its examples. */
export const KEYWORD_RULES: SourceRule[] = [
  {
    id: "source/documented-call-refused",
    validates: true,
    cause: "invalid-example",
    harm: "call-broken",
    title: "A documented call is rejected by the schema",
    summary:
      "A documented call is an entry of the root's `examples`, or a JSON object in the tool's description that uses the tool's keys. One that leaves out a required key gives a warning.",
    advice: "Correct the example or the schema: models copy examples.",
    examples: {
      flags: arg(NUMBER, { examples: [{ value: "10" }] }),
      passes: arg(NUMBER, { examples: [{ value: 10 }] }),
    },
    schema({ positions: { schema, root }, documented }) {
      // Dangling `$ref`s and overlapping branches have their own rules.
      const validate = createValidator(schema, LENIENT);
      const problems = documented.flatMap((call): SourceProblem[] => {
        const { valid, issues } = validate(call);
        const [issue] = valid === false ? issues : [];
        if (!issue) return [];
        const pointer = root.inside(call, issue.path).pointer;
        const message = `The schema rejects one of its documented examples: ${describeIssue(issue)}.`;
        // An example that lacks a required key may be a fragment on purpose, so it gets only a warning.
        const isFragment = root.variantFor(call)?.required.some((key) => !Object.hasOwn(call, key));
        return [{ pointer, message, call: () => call, severity: isFragment ? "warning" : undefined }];
      });
      return uniqueBy(problems, ({ pointer }) => pointer);
    },
  },
  {
    id: "source/invalid-schema",
    cause: "invalid-keyword",
    harm: "none",
    severity: "warning",
    title: "The schema is invalid in its dialect",
    advice: "Write the keyword as the dialect requires, or name the right dialect in `$schema`.",
    examples: INVALID_KEYWORD,
    schema({ positions: { schema } }) {
      const { dialect } = readingOf(schema).refs;
      return metaErrors(schema, dialect).map(({ pointer, message }) => ({
        pointer,
        message: `this is not a valid ${dialect} schema: ${message}`,
      }));
    },
  },
  {
    id: "source/untyped-property",
    cause: "untyped",
    harm: "model-told-less",
    severity: "warning",
    title: "A property has no type",
    summary:
      "It is only a note below the top level and in an output schema, where no client is known to mistreat it.",
    examples: UNTYPED,
    property({ path, merged, variants }, { isOutput }) {
      if (variants.length === 0 || !variants.every((variant) => variant.isUntyped)) return undefined;
      const stray = merged.sources.flatMap(({ schema }) => strayProperties(schema));
      const message =
        stray.length > 0
          ? `${subject(path)} has no type and declares no keys: write it as an object with ${codeList(stray)} under \`properties\``
          : `${subject(path)} has no type, so whoever reads the schema must guess what it holds`;
      return { message, severity: path.length > 1 || isOutput ? "info" : undefined };
    },
  },
  {
    id: "source/required-undeclared",
    cause: "undeclared-required",
    harm: "model-misled",
    title: "`required` names no property",
    examples: UNDECLARED_REQUIRED,
    subschema({ schema, pointer, position }) {
      if (!schema.required) return undefined;
      const variants = position.variants.filter(({ parts }) =>
        parts.some((part) => part.pointer === pointer),
      );
      const missing = requiredOf(schema).filter((key) => !variants.some((variant) => declares(variant, key)));
      if (missing.length === 0) return undefined;
      const keys = missing.slice(0, 5).map(code).join(", ");
      const verb = missing.length > 1 ? "are" : "is";
      return {
        message: `${subject(position.path)} requires ${keys}, which ${verb} not among its properties`,
      };
    },
  },
  {
    id: "source/invalid-default",
    validates: true,
    cause: "invalid-default",
    harm: "model-misled",
    title: "A default is rejected by its own schema",
    summary: 'A default of null is only a note, because generators write it for "may be left out".',
    advice: "Correct or remove the default, or widen the schema to allow it.",
    examples: args({ ...NUMBER, default: "10" }, { ...NUMBER, default: 10 }),
    subschema({ schema, position }) {
      const reason = schema.default === undefined ? undefined : whyRejected(schema, schema.default);
      if (!reason) return undefined;
      const message = `the default of ${subject(position.path)} is rejected by its own schema: ${reason}`;
      return { message, severity: schema.default === null ? "info" : undefined };
    },
  },
  {
    id: "source/invalid-example",
    validates: true,
    cause: "invalid-example",
    harm: "model-misled",
    title: "An example is rejected by its own schema",
    advice: "Correct the example or the schema: models copy examples.",
    examples: args({ ...NUMBER, examples: ["10"] }, { ...NUMBER, examples: [10] }),
    subschema({ schema, pointer, position }, { documented }) {
      if (!Array.isArray(schema.examples)) return undefined;
      // An example that is a whole call has its own rule.
      const reason = schema.examples
        .filter((example) => pointer !== "" || !documented.some((call) => jsonEqual(call, example)))
        .map((example) => whyRejected(schema, example))
        .find(Boolean);
      if (!reason) return undefined;
      return { message: `an example of ${subject(position.path)} is rejected by its own schema: ${reason}` };
    },
  },
  {
    id: "source/invalid-pattern",
    cause: "invalid-pattern",
    harm: "none",
    severity: "warning",
    title: "A pattern is not a valid regular expression",
    advice: "Write it in the ECMAScript syntax that JSON Schema requires, with no `(?P<name>` or `(?i)`.",
    examples: args({ ...STRING, pattern: "^(?P<id>a+)$" }, { ...STRING, pattern: "^(?<id>a+)$" }),
    subschema({ schema, position }) {
      const broken = brokenPatternOf(schema);
      if (broken === undefined) return undefined;
      return {
        message: `${subject(position.path)} has the pattern ${code(broken)}, which JavaScript cannot compile`,
      };
    },
  },
];

/** The members that look like schemas and are not keywords, as in a hand-written object that lacks `properties`. */
function strayProperties(schema: Json): string[] {
  if (!isObject(schema)) return [];
  return Object.entries(schema).flatMap(([name, value]) =>
    !KEYWORDS.has(name) && !name.startsWith("x-") && isObject(value) && "type" in value ? [name] : [],
  );
}

function declares(variant: Variant, key: string): boolean {
  return (
    variant.dangling ||
    variant.child(key).sources.some((source) => isObject(source.schema) || variant.keys.includes(key))
  );
}

function whyRejected(schema: JsonObject, value: Json): string | undefined {
  const { valid, issues } = validateNode(schema, value);
  const [issue] = valid === false ? issues : [];
  return issue && (issue.path.length > 0 ? describeIssue(issue) : `it ${issue.message}`);
}
