import { isObject, type JsonObject } from "../../json/value.ts";
import { UNEVALUATED } from "../../schema/keywords.ts";
import { schemaEntries, schemaList } from "../../schema/normal-form.ts";
import { ValidationRun } from "../../schema/validator.ts";
import { isSchema } from "../../schema/walk.ts";
import { type Assertion, accepts, alsoMatches, type Builder, reject } from "../zod/assertion.ts";
import type { ParseContext } from "../zod/internals.ts";
import { requires } from "./object.ts";

/** `allOf`, `not`, `if` and the `dependent*` keywords. */
export function conditionAssertions(node: JsonObject, builder: Builder): Assertion[] {
  const assertions = (schemaList(node, "allOf") ?? []).map((part) =>
    alsoMatches(builder.build(part), builder),
  );
  if (isSchema(node.not)) {
    const forbidden = builder.build(node.not);
    assertions.push((input, payload, context) => {
      if (accepts(forbidden, input, context)) reject(payload, input, "Matches a schema that `not` forbids");
    });
  }
  if (isSchema(node.if)) {
    const condition = builder.build(node.if);
    const [then, otherwise] = [node.then, node.else].map((branch) =>
      isSchema(branch) ? alsoMatches(builder.build(branch), builder) : undefined,
    );
    assertions.push((input, payload, context) => {
      (accepts(condition, input, context) ? then : otherwise)?.(input, payload, context);
    });
  }
  for (const [key, schema] of schemaEntries(node, "dependentSchemas")) {
    assertions.push(whenPresent(key, alsoMatches(builder.build(schema), builder)));
  }
  const dependentRequired = isObject(node.dependentRequired) ? node.dependentRequired : {};
  for (const [key, others] of Object.entries(dependentRequired)) {
    const keys = Array.isArray(others) ? others.filter((other) => typeof other === "string") : [];
    assertions.push(whenPresent(key, requires(keys, `Required when \`${key}\` is present`)));
  }
  return assertions;
}

function whenPresent(key: string, assertion: Assertion): Assertion {
  return (input, payload, context) => {
    if (isObject(input) && Object.hasOwn(input, key)) assertion(input, payload, context);
  };
}

/** Shared by a whole parse, so that each level of a recursive value does not validate its children again. */
const VALIDATION = Symbol("validation");

/** Checks `unevaluated*` keywords with the reference validator, since zod cannot express them. */
export function unevaluatedAssertions(node: JsonObject): Assertion[] {
  if (UNEVALUATED.every((keyword) => node[keyword] === undefined)) return [];
  return [
    (input, payload, context: ParseContext & { [VALIDATION]?: ValidationRun }) => {
      // zod has already reported the problem, with its path.
      if (payload.issues.length > 0) return;
      context[VALIDATION] ??= new ValidationRun({ danglingRefs: "any" });
      for (const { path, message } of context[VALIDATION].verdict(node, input).issues)
        reject(payload, input, `This ${message}`, path);
    },
  ];
}
