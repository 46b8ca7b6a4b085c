import * as z from "zod";
import { isObject } from "../../json/value.ts";
import { constraintsOf } from "../../schema/keywords.ts";
import { typesOf } from "../../schema/normal-form.ts";
import type { Schema } from "../../schema/walk.ts";
import type { Builder } from "../zod/assertion.ts";
import { finalIssues, type Payload, replaceParse, run, subclass } from "../zod/internals.ts";
import { explainMismatch, findDiscriminator, tagsOf } from "./branches.ts";

type UnionKeyword = "anyOf" | "oneOf";

export function buildUnion(keyword: UnionKeyword, branches: Schema[], builder: Builder): z.ZodType {
  const nonNull = nullableBranch(keyword, branches);
  if (nonNull !== undefined) return z.nullable(builder.build(nonNull));

  const options = branches.map(builder.build);
  const key = findDiscriminator(branches);
  if (key !== undefined) return discriminatedUnion(key, branches, options as [z.ZodObject]);
  return explainedUnion(keyword === "oneOf" ? z.xor(options) : z.union(options), { keyword, branches });
}

/** For the common "this or null", the branch that is not null. */
function nullableBranch(keyword: UnionKeyword, branches: Schema[]): Schema | undefined {
  const nullIndex = branches.findIndex(
    (b) => isObject(b) && b.type === "null" && constraintsOf(b).length === 1,
  );
  if (branches.length !== 2 || nullIndex < 0) return undefined;
  const other = branches[1 - nullIndex] as Schema;
  return keyword === "anyOf" || typesOf(other)?.includes("null") === false ? other : undefined;
}

function discriminatedUnion(key: string, branches: Schema[], options: [z.ZodObject]): z.ZodType {
  const error = (issue: z.core.$ZodRawIssue): string | undefined => {
    if (issue.code !== "invalid_union") return undefined;
    const tags = branches.flatMap((branch) => tagsOf(branch, key));
    return `Matches no branch: expected \`${key}\` to be ${tags.map((tag) => JSON.stringify(tag)).join(" or ")}`;
  };
  return z.discriminatedUnion(key, options, { error });
}

/** zod either says "Invalid input" or passes on the issues of one branch without naming it. */
const explainedUnion = subclass<{ keyword: UnionKeyword; branches: Schema[] }, z.ZodType>(
  "ExplainedUnion",
  (schema, { keyword, branches }) => {
    const { options } = schema.def as z.core.$ZodUnionDef;
    replaceParse(schema, () => (payload, context) => {
      const input: unknown = payload.value;
      const results: Payload[] = [];
      for (const option of options) {
        const result = run(option, input, context);
        if (keyword === "anyOf" && result.issues.length === 0) return result;
        results.push(result);
      }
      const matches = results.filter((result) => result.issues.length === 0);
      if (matches.length === 1) return matches[0] as Payload;

      const numbers = matches.map((match) => results.indexOf(match) + 1).join(" and ");
      const errors = matches.length > 0 ? [] : results.map((result) => finalIssues(result, context));
      const message =
        matches.length > 0 && input !== undefined
          ? `Matches branches ${numbers} of its \`oneOf\`, but must match exactly one`
          : explainMismatch(keyword, branches, errors, input);
      payload.issues.push({ code: "invalid_union", errors, input, message });
      return payload;
    });
  },
);
