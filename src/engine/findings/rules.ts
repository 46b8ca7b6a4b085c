import type { Finding, Severity } from "./types.ts";

export interface Rule {
  /** The worst that its findings get. Without a witness an error becomes a warning. */
  severity: Severity;
  title: string;
  advice: string;
}

function rule(severity: Severity, title: string, advice: string): Rule {
  return { severity, title, advice };
}

/** Our own rules. Those of clients stand with their evidence, in clients/. */
export const RULES = {
  "source/dangling-ref": rule(
    "error",
    "A `$ref` leads nowhere",
    "Restore the definition in this tool's schema, or write it in place of the `$ref`.",
  ),
  "source/circular-ref": rule(
    "warning",
    "A `$ref` leads back to itself",
    "Let the recursion pass through `properties` or `items`, or remove it.",
  ),
  "source/ref-explosion": rule(
    "warning",
    "`$ref`s multiply beyond what can be inlined",
    "Use fewer levels of definitions that each refer to the next more than once.",
  ),
  "source/one-of-overlap": rule(
    "error",
    "Branches of a `oneOf` overlap",
    "Use `anyOf`, or give each branch a required key or a `const` that the others refuse.",
  ),
  "source/unsatisfiable": rule(
    "error",
    "No value can pass",
    "Merge the repeated branches, or remove one of the keywords that contradict each other.",
  ),
  "source/invalid-schema": rule(
    "warning",
    "The schema is invalid in its dialect",
    "Write the keyword as the dialect asks, or name the right dialect in `$schema`.",
  ),
  "source/invalid-pattern": rule(
    "warning",
    "A pattern is no regular expression",
    "Write it in the ECMAScript syntax that JSON Schema asks for, with no `(?P<name>` or `(?i)`.",
  ),
  "source/required-undeclared": rule(
    "warning",
    "`required` names no property",
    "Declare the property, or take its name out of `required`.",
  ),
  "source/invalid-default": rule(
    "warning",
    "A default is refused by its own schema",
    "Correct or remove the default, or widen the schema to allow it.",
  ),
  "source/invalid-example": rule(
    "warning",
    "An example is refused by its own schema",
    "Correct the example or the schema: models copy examples.",
  ),
  "source/documented-call-refused": rule(
    "error",
    "A documented call is refused by the schema",
    "Correct the example or the schema: models copy examples.",
  ),
  "source/untyped-property": rule(
    "warning",
    "A property has no type",
    "Add a `type`, or an `anyOf` of the types that it takes.",
  ),
  "conversion/failed": rule(
    "error",
    "The tool cannot be converted",
    "Change the part of the schema that the converter refuses, or use another converter.",
  ),
  "conversion/root-emptied": rule(
    "error",
    "The tool is published with no parameters",
    "Register a plain object: merge the branches into one, or move the union into a property.",
  ),
  "conversion/valid-call-rejected": rule(
    "error",
    "A valid call is rejected",
    "Convert this place to zod that accepts all that the source does, as `faithful` does.",
  ),
  "conversion/valid-call-altered": rule(
    "error",
    "A valid call is changed on its way",
    "Remove the transform or coercion, or make sure that the handler expects its result.",
  ),
  "conversion/keys-stripped": rule(
    "error",
    "Keys that the schema asks for are stripped",
    "Use `z.looseObject`, `z.record` or `.catchall`, or declare the keys in the zod object.",
  ),
  "conversion/undeclared-key-stripped": rule(
    "info",
    "Undeclared keys are dropped silently",
    "Use `z.strictObject` to tell the model of its mistake, or `z.looseObject` to keep the keys.",
  ),
  "conversion/default-filled": rule(
    "info",
    "A default is filled in",
    "Nothing, unless the handler must tell a missing argument from its default.",
  ),
  "conversion/type-lost": rule(
    "warning",
    "A type hint is lost",
    "Convert to a typed zod schema, or add the type with `.meta({ type })`.",
  ),
  "conversion/structure-erased": rule(
    "warning",
    "A value's structure is erased",
    "Convert the keys, items and branches too, or publish them with `.meta()`.",
  ),
  "conversion/invalid-call-accepted": rule(
    "warning",
    "An invalid call reaches the handler",
    "Carry the constraint over to zod, or check the arguments again in the handler.",
  ),
  "conversion/narrowed": rule(
    "warning",
    "The published schema is stricter than the source",
    "Check that the added constraint is meant: the model will keep to it.",
  ),
  "conversion/widened": rule(
    "info",
    "The published schema is looser than the source",
    "Publish the constraint with `.meta()`, so that the model can keep to it.",
  ),
  "conversion/annotation-lost": rule(
    "info",
    "A description or default is not published",
    "Carry it over with `.describe()` or `.meta()`.",
  ),
  "conversion/undecided": rule(
    "info",
    "Two schemas could not be compared",
    "Read the diff at this place, and try calls of your own.",
  ),
  "conversion/note": rule(
    "info",
    "The converter made a choice",
    "Check that the converter's reading is the one that you mean.",
  ),
  "catalog/duplicate-name": rule(
    "error",
    "Tools share a name",
    "Give each tool its own name: a call can reach only one of them.",
  ),
  "catalog/malformed-tool": rule(
    "error",
    "A tool is malformed and was left out",
    "Give the tool a name and an input schema that is an object.",
  ),
  "catalog/schema-as-text": rule(
    "warning",
    "A schema is stored as JSON text",
    "List the schema as an object: clients do not parse it.",
  ),
  "catalog/duplicate-key": rule(
    "warning",
    "An object has the same key twice",
    "Keep one of them: parsers disagree on which one counts.",
  ),
  "catalog/unsafe-integer": rule(
    "warning",
    "An integer is too large for JavaScript",
    "Keep integers within 2^53, or write them as strings.",
  ),
  "catalog/missing-page": rule(
    "warning",
    "The list has a further page",
    "Capture every page of `tools/list`, or let Wiretype ask the server itself.",
  ),
  "catalog/repeated-list": rule(
    "warning",
    "The file holds the list more than once",
    "Keep only the list that you want checked.",
  ),
  "catalog/built-in-tool": rule(
    "warning",
    "A provider's own tool was skipped",
    "Nothing: such a tool has no schema to check.",
  ),
  "catalog/empty": rule(
    "warning",
    "The list holds no tools",
    "Check that the server registers its tools before it lists them.",
  ),
  "analysis/no-sample": rule(
    "warning",
    "No value could be built to try",
    "Lower a huge minimum size, or add `examples` that show a valid value.",
  ),
  "analysis/stopped": rule(
    "warning",
    "The tool could not be checked",
    "Look for a `pattern` that backtracks without end, or for `$ref`s that multiply.",
  ),
  "review/call-broken": rule(
    "error",
    "A call that worked no longer does",
    "Keep accepting the old form, or announce the change to those who call the tool.",
  ),
  "review/tool-removed": rule(
    "error",
    "A tool is gone",
    "Keep the old name for a while, or announce the change to those who call the tool.",
  ),
} satisfies Record<string, Rule>;

export type RuleId = keyof typeof RULES;

export const SEVERITIES: readonly Severity[] = ["error", "warning", "info"];

export function milder(a: Severity, b: Severity): Severity {
  return SEVERITIES.indexOf(a) > SEVERITIES.indexOf(b) ? a : b;
}

type Details = Pick<Finding, "tool" | "message"> & Partial<Finding>;

/** A finding with nothing set that `details` leaves out. */
export function blankFinding(id: string, { severity, title, advice }: Rule, details: Details): Finding {
  const { tool, message, ...rest } = details;
  return {
    rule: id,
    severity,
    title,
    tool,
    pointer: "",
    schema: "input",
    step: id.startsWith("conversion/") ? "conversion" : "source",
    client: null,
    message,
    advice,
    witness: null,
    outcome: null,
    certainty: null,
    evidence: [],
    ...rest,
  };
}

/** A finding of one of our rules. It is an error only with a witness, or where `details` says so. */
export function ownFinding(id: RuleId, details: Details): Finding {
  const known = RULES[id];
  const severity = details.witness ? known.severity : milder(known.severity, "warning");
  return blankFinding(id, { ...known, severity }, details);
}
