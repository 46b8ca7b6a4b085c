import { isObject, type JsonObject } from "../../json/value.ts";
import { schemaEntries, schemaList } from "../../schema/normal-form.ts";
import { isSchema } from "../../schema/walk.ts";
import { accepts, alsoMatches, type Builder, type Rule, refuse } from "../zod/rule.ts";
import { requires } from "./object.ts";

/** `allOf`, `not`, `if` and the `dependent*` keywords. */
export function conditionRules(node: JsonObject, builder: Builder): Rule[] {
  const rules = (schemaList(node, "allOf") ?? []).map((part) => alsoMatches(builder.build(part), builder));
  if (isSchema(node.not)) {
    const forbidden = builder.build(node.not);
    rules.push((input, payload, context) => {
      if (accepts(forbidden, input, context)) refuse(payload, input, "Matches a schema that `not` forbids");
    });
  }
  if (isSchema(node.if)) {
    const condition = builder.build(node.if);
    const [then, otherwise] = [node.then, node.else].map((branch) =>
      isSchema(branch) ? alsoMatches(builder.build(branch), builder) : undefined,
    );
    rules.push((input, payload, context) => {
      (accepts(condition, input, context) ? then : otherwise)?.(input, payload, context);
    });
  }
  for (const [key, schema] of schemaEntries(node, "dependentSchemas")) {
    rules.push(whenPresent(key, alsoMatches(builder.build(schema), builder)));
  }
  for (const [key, others] of isObject(node.dependentRequired)
    ? Object.entries(node.dependentRequired)
    : []) {
    const keys = Array.isArray(others) ? others.filter((other) => typeof other === "string") : [];
    rules.push(whenPresent(key, requires(keys, `Required when \`${key}\` is present`)));
  }
  return rules;
}

function whenPresent(key: string, rule: Rule): Rule {
  return (input, payload, context) => {
    if (isObject(input) && Object.hasOwn(input, key)) rule(input, payload, context);
  };
}
