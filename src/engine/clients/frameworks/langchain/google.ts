import { joinPointer, type Path } from "../../../json/pointer.ts";
import { isObject, type Json, type JsonObject, listOf, omit } from "../../../json/value.ts";
import { MAP } from "../../../rules/common-examples.ts";
import { input, object, STRING } from "../../../rules/examples.ts";
import { COMBINATORS, propertiesOf } from "../../../schema/walk.ts";
import { parametersDropped } from "../../common-rules.ts";
import type { ViewDraft } from "../../drafts.ts";
import { reportDropped } from "../../keywords.ts";
import { type Stage, withDefaults } from "../../stage.ts";
import { changeItems, changeMembers } from "../../steps/sharing.ts";
import { framework } from "../packages.ts";

const DELETED = ["additionalProperties", "$schema", "strict"];

/** Removes the `DELETED` keys from every object, as LangChain does: even from `properties` or a default value. */
function withoutDeleted(value: Json): Json {
  if (!isObject(value)) return Array.isArray(value) ? changeItems(value, asMember) : value;
  const kept = DELETED.some((key) => Object.hasOwn(value, key)) ? omit(value, ...DELETED) : value;
  return changeMembers(kept, withoutDeleted);
}

/** Converts one item of a list. LangChain turns a nested list into an object whose keys are the indices. */
function asMember(item: Json): Json {
  return withoutDeleted(Array.isArray(item) ? Object.fromEntries(item.entries()) : item);
}

function rejectEmptyChoices(node: Json | undefined, view: ViewDraft, pointer = ""): undefined {
  if (!isObject(node)) return;
  if (listOf(node.enum).includes(""))
    view.block((at) => `the \`enum\` of ${at} holds an empty string`, { pointer });
  const enter = (child: Json | undefined, ...step: Path): void =>
    rejectEmptyChoices(child, view, joinPointer(pointer, ...step));
  if (node.type === "object")
    for (const [name, child] of Object.entries(propertiesOf(node))) enter(child, "properties", name);
  if (node.items) enter(node.items, "items");
  for (const keyword of COMBINATORS)
    for (const [index, branch] of listOf(node[keyword]).entries()) enter(branch, keyword, index);
}

const RULES = withDefaults({ harm: "model-misled" }, [
  {
    id: "langchain/google-property-deleted",
    cause: "property-name",
    title: "A property is deleted for its name",
    summary:
      "A property called `strict`, `additionalProperties` or `$schema` is deleted, though `required` still names it.",
    advice: "Rename the property, as `strict` to `strictMode`.",
    examples: { flags: input(object({ strict: STRING })), passes: input(object({ strictMode: STRING })) },
    enter(node, view): undefined {
      if (!isObject(node.properties)) return;
      for (const name of DELETED) {
        if (!Object.hasOwn(node.properties, name)) continue;
        const pointer = joinPointer("", ...view.path, "properties", name);
        view.report((at) => `deletes the property ${at}, so the model never sees it`, { pointer });
      }
    },
  },
  {
    id: "langchain/google-keywords",
    cause: "dropped-keyword",
    harm: "model-told-less",
    title: "Every key called `additionalProperties`, `$schema` or `strict` is deleted, at any depth",
    advice: "Say in the description what the values of a map are.",
    examples: MAP,
    enter(node, view): undefined {
      const dropped = DELETED.filter((keyword) => node[keyword] !== undefined);
      if (dropped.length > 0) reportDropped(node, dropped, view);
    },
    tool: (schema) => withoutDeleted(schema) as JsonObject,
  },
  {
    id: "langchain/google-no-parameters",
    ...parametersDropped(),
    title: "A root with no properties is sent with no parameters, even if it has branches or is a map",
  },
  {
    id: "langchain/google-empty-enum-value",
    cause: "empty-enum-value",
    harm: "request-refused",
    title: 'An `enum` that holds `""` throws before the request is sent',
    advice: 'Take `""` out of the `enum`, and let the property be left out in its place.',
    errors: [/Invalid enum: empty string not allowed/],
    tool: rejectEmptyChoices,
  },
]);

export const langchainGoogle: Stage = {
  label: "LangChain for Google",
  ...framework("@langchain/google-genai"),
  about: "`ChatGoogleGenerativeAI`, which sends schemas in the older `parameters` field, `$ref`s and all.",
  rules: RULES,
};
