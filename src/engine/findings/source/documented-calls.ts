import { uniqueBy } from "../../lists.ts";
import { arg, NUMBER } from "../../rules/examples.ts";
import { describeIssue } from "../../schema/issue.ts";
import { createValidator } from "../../schema/validator.ts";
import { LENIENT } from "../tool-under-test.ts";
import type { SourceProblem, SourceRule } from "./rule.ts";

export const documentedCallRejected: SourceRule = {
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
};
