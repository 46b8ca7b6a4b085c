import type { CauseId } from "../causes/index.ts";
import type { Harm } from "../causes/types.ts";
import { milder } from "./order.ts";
import { REVIEW_RULES } from "./review/rules.ts";
import type { Finding, Severity } from "./types.ts";
import { ZOD_RULES } from "./zod/rules.ts";

export interface Rule {
  /** The worst that its findings get. Without a witness an error becomes a warning. */
  severity: Severity;
  cause: CauseId;
  harm: Harm;
  title: string;
  advice: string;
}

/** Our own rules. Those of clients stand with their evidence, in clients/. */
export const RULES = {
  "source/dangling-ref": {
    severity: "error",
    cause: "dangling-ref",
    harm: "call-broken",
    title: "A `$ref` leads nowhere",
    advice: "Restore the definition in this tool's schema, or write it in place of the `$ref`.",
  },
  "source/circular-ref": {
    severity: "warning",
    cause: "circular-ref",
    harm: "call-broken",
    title: "A `$ref` leads back to itself",
    advice: "Let the recursion pass through `properties` or `items`, or remove it.",
  },
  "source/ref-explosion": {
    severity: "warning",
    cause: "ref-explosion",
    harm: "none",
    title: "`$ref`s multiply beyond what can be inlined",
    advice: "Use fewer levels of definitions that each refer to the next more than once.",
  },
  "source/one-of-overlap": {
    severity: "error",
    cause: "overlapping-branches",
    harm: "call-broken",
    title: "Branches of a `oneOf` overlap",
    advice: "Use `anyOf`, or give each branch a required key or a `const` that the others refuse.",
  },
  "source/unsatisfiable": {
    severity: "error",
    cause: "unsatisfiable",
    harm: "call-broken",
    title: "No value can pass",
    advice: "Merge the repeated branches, or remove one of the keywords that contradict each other.",
  },
  "source/invalid-schema": {
    severity: "warning",
    cause: "invalid-keyword",
    harm: "none",
    title: "The schema is invalid in its dialect",
    advice: "Write the keyword as the dialect asks, or name the right dialect in `$schema`.",
  },
  "source/invalid-pattern": {
    severity: "warning",
    cause: "invalid-pattern",
    harm: "none",
    title: "A pattern is no regular expression",
    advice: "Write it in the ECMAScript syntax that JSON Schema asks for, with no `(?P<name>` or `(?i)`.",
  },
  "source/required-undeclared": {
    severity: "warning",
    cause: "undeclared-required",
    harm: "model-misled",
    title: "`required` names no property",
    advice: "Declare the property, or take its name out of `required`.",
  },
  "source/invalid-default": {
    severity: "warning",
    cause: "invalid-default",
    harm: "model-misled",
    title: "A default is refused by its own schema",
    advice: "Correct or remove the default, or widen the schema to allow it.",
  },
  "source/invalid-example": {
    severity: "warning",
    cause: "invalid-example",
    harm: "model-misled",
    title: "An example is refused by its own schema",
    advice: "Correct the example or the schema: models copy examples.",
  },
  "source/documented-call-refused": {
    severity: "error",
    cause: "invalid-example",
    harm: "call-broken",
    title: "A documented call is refused by the schema",
    advice: "Correct the example or the schema: models copy examples.",
  },
  "source/untyped-property": {
    severity: "warning",
    cause: "untyped",
    harm: "model-told-less",
    title: "A property has no type",
    advice: "Add a `type`, or an `anyOf` of the types that it takes.",
  },
  "source/unused-definitions": {
    severity: "info",
    cause: "unused-definitions",
    harm: "none",
    title: "Definitions are unused",
    advice: "Leave them out of this tool; `wiretype fix` removes them.",
  },
  "source/large-id": {
    severity: "info",
    cause: "big-integer",
    harm: "none",
    title: "An integer id may be rounded",
    advice: "If ids can pass 2^53, make them strings; if not, give them a `maximum`.",
  },
  "source/closed-output": {
    severity: "warning",
    cause: "closed-output",
    harm: "result-refused",
    title: "A closed output object invites a refusal",
    advice:
      "Open the object (in zod, `z.looseObject`), or make sure that the handler returns no undeclared key.",
  },
  "conversion/failed": {
    severity: "error",
    cause: "conversion-failed",
    harm: "tool-lost",
    title: "The tool cannot be converted",
    advice: "Change the part of the schema that the converter refuses, or use another converter.",
  },
  "conversion/root-emptied": {
    severity: "error",
    cause: "root-emptied",
    harm: "call-broken",
    title: "The tool is published with no parameters",
    advice: "Register a plain object: merge the branches into one, or move the union into a property.",
  },
  "conversion/valid-call-rejected": {
    severity: "error",
    cause: "converter-stricter",
    harm: "call-broken",
    title: "A valid call is rejected",
    advice: "Convert this place to zod that accepts all that the source does, as `faithful` does.",
  },
  "conversion/valid-call-altered": {
    severity: "error",
    cause: "converter-alters",
    harm: "call-broken",
    title: "A valid call is changed on its way",
    advice: "Remove the transform or coercion, or make sure that the handler expects its result.",
  },
  "conversion/keys-stripped": {
    severity: "error",
    cause: "keys-stripped",
    harm: "call-broken",
    title: "Keys that the schema asks for are stripped",
    advice: "Use `z.looseObject`, `z.record` or `.catchall`, or declare the keys in the zod object.",
  },
  "conversion/undeclared-key-stripped": {
    severity: "info",
    cause: "keys-stripped",
    harm: "none",
    title: "Undeclared keys are dropped silently",
    advice: "Use `z.strictObject` to tell the model of its mistake, or `z.looseObject` to keep the keys.",
  },
  "conversion/default-filled": {
    severity: "info",
    cause: "converter-choice",
    harm: "none",
    title: "A default is filled in",
    advice: "Nothing, unless the handler must tell a missing argument from its default.",
  },
  "conversion/type-lost": {
    severity: "warning",
    cause: "type-lost",
    harm: "model-told-less",
    title: "A type hint is lost",
    advice: "Convert to a typed zod schema, or add the type with `.meta({ type })`.",
  },
  "conversion/structure-erased": {
    severity: "warning",
    cause: "structure-lost",
    harm: "model-told-less",
    title: "A value's structure is erased",
    advice: "Convert the keys, items and branches too, or publish them with `.meta()`.",
  },
  "conversion/invalid-call-accepted": {
    severity: "warning",
    cause: "converter-looser",
    harm: "model-told-less",
    title: "An invalid call reaches the handler",
    advice: "Carry the constraint over to zod, or check the arguments again in the handler.",
  },
  "conversion/narrowed": {
    severity: "warning",
    cause: "converter-stricter",
    harm: "model-misled",
    title: "The published schema is stricter than the source",
    advice: "Check that the added constraint is meant: the model will keep to it.",
  },
  "conversion/widened": {
    severity: "info",
    cause: "converter-looser",
    harm: "model-told-less",
    title: "The published schema is looser than the source",
    advice: "Publish the constraint with `.meta()`, so that the model can keep to it.",
  },
  "conversion/annotation-lost": {
    severity: "info",
    cause: "annotation-lost",
    harm: "model-told-less",
    title: "A description or default is not published",
    advice: "Carry it over with `.describe()` or `.meta()`.",
  },
  "conversion/undecided": {
    severity: "info",
    cause: "unchecked",
    harm: "none",
    title: "Two schemas could not be compared",
    advice: "Read the diff at this place, and try calls of your own.",
  },
  "conversion/note": {
    severity: "info",
    cause: "converter-choice",
    harm: "none",
    title: "The converter made a choice",
    advice: "Check that the converter's reading is the one that you mean.",
  },
  "conversion/output-lost": {
    severity: "warning",
    cause: "output-converted",
    harm: "model-told-less",
    title: "The output schema is not published",
    advice: "Make the output's root an object that the converter can read, or drop the output schema.",
  },
  "conversion/result-refused": {
    severity: "error",
    cause: "output-converted",
    harm: "result-refused",
    title: "A valid result is refused",
    advice: "Convert the output schema faithfully, and use `z.looseObject` where extra keys may come.",
  },
  "conversion/output-changed": {
    severity: "info",
    cause: "output-converted",
    harm: "none",
    title: "The published output schema differs",
    advice: "Convert the output schema faithfully, if those who read results rely on it.",
  },
  "catalog/no-parameters": {
    severity: "warning",
    cause: "root-emptied",
    harm: "call-broken",
    title: "No tool has any parameters",
    advice:
      "If the tools should take arguments, update the MCP SDK to a release that reads zod 4, or write their schemas in zod 3.",
  },
  "catalog/duplicate-name": {
    severity: "error",
    cause: "duplicate-name",
    harm: "tool-lost",
    title: "Tools share a name",
    advice: "Give each tool its own name: a call can reach only one of them.",
  },
  "catalog/malformed-tool": {
    severity: "error",
    cause: "malformed-tool",
    harm: "server-lost",
    title: "A tool is malformed and was left out",
    advice: "Give the tool a name and an input schema that is an object.",
  },
  "catalog/schema-as-text": {
    severity: "warning",
    cause: "malformed-tool",
    harm: "none",
    title: "A schema is stored as JSON text",
    advice: "List the schema as an object: clients do not parse it.",
  },
  "catalog/duplicate-key": {
    severity: "warning",
    cause: "catalog-file",
    harm: "none",
    title: "An object has the same key twice",
    advice: "Keep one of them: parsers disagree on which one counts.",
  },
  "catalog/unsafe-integer": {
    severity: "warning",
    cause: "big-integer",
    harm: "none",
    title: "An integer is too large for JavaScript",
    advice: "Keep integers within 2^53, or write them as strings.",
  },
  "catalog/encoding": {
    severity: "warning",
    cause: "catalog-file",
    harm: "none",
    title: "A character could not be read",
    advice: "Save the file as UTF-8.",
  },
  "catalog/missing-page": {
    severity: "warning",
    cause: "catalog-file",
    harm: "none",
    title: "The list has a further page",
    advice: "Capture every page of `tools/list`, or let Wiretype ask the server itself.",
  },
  "catalog/repeated-list": {
    severity: "warning",
    cause: "catalog-file",
    harm: "none",
    title: "The file holds the list more than once",
    advice: "Keep only the list that you want checked.",
  },
  "catalog/built-in-tool": {
    severity: "warning",
    cause: "catalog-file",
    harm: "none",
    title: "A provider's own tool was skipped",
    advice: "Nothing: such a tool has no schema to check.",
  },
  "catalog/empty": {
    severity: "warning",
    cause: "catalog-file",
    harm: "none",
    title: "The list holds no tools",
    advice: "Check that the server registers its tools before it lists them.",
  },
  "analysis/no-sample": {
    severity: "warning",
    cause: "unchecked",
    harm: "none",
    title: "No value could be built to try",
    advice: "Lower a huge minimum size, or add `examples` that show a valid value.",
  },
  "analysis/stopped": {
    severity: "warning",
    cause: "unchecked",
    harm: "none",
    title: "The tool could not be checked",
    advice: "Look for a `pattern` or refinement that never ends, or `$ref`s that multiply.",
  },
  ...REVIEW_RULES,
  ...ZOD_RULES,
} satisfies Record<string, Rule>;

export type RuleId = keyof typeof RULES;

type Details = Pick<Finding, "tool" | "message"> & Partial<Finding>;

/** A finding with nothing set that `details` leaves out. */
export function blankFinding(
  id: string,
  { severity, cause, harm, title, advice }: Rule,
  details: Details,
): Finding {
  const { tool, message, ...rest } = details;
  return {
    rule: id,
    severity,
    cause,
    harm,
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
