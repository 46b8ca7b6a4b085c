import type { Harm } from "../../../causes/types.ts";
import { formatPath, joinPointer, type Path } from "../../../json/pointer.ts";
import {
  getOwn,
  isObject,
  type Json,
  type JsonObject,
  jsonTypeOf,
  listOf,
  omit,
} from "../../../json/value.ts";
import { NO_ITEMS } from "../../../rules/common-examples.ts";
import { args, NUMBER, optionalArg, STRING } from "../../../rules/examples.ts";
import { refsOf } from "../../../schema/refs.ts";
import { derivedTypes } from "../../../schema/types.ts";
import { propertiesOf, requiredOf } from "../../../schema/walk.ts";
import { code } from "../../../text.ts";
import type { CallDraft, CallLocation } from "../../drafts.ts";
import { asksForNull, hasType } from "../../keywords.ts";
import { type ClientRule, withDefaults } from "../../stage.ts";
import { changeItems, changeMembers } from "../../steps/sharing.ts";
import { nonNullBranches } from "./node-rule.ts";
import { ALL_BUT_ARRAY } from "./typeless.ts";

/** Picks the schema that Mastra uses for a value, from the non-null branches of the parent's `anyOf`. */
type Choose = (parent: JsonObject, branches: JsonObject[], value: Json) => JsonObject;

const firstBranch: Choose = (parent, branches) => branches[0] ?? parent;

const branchByKeys: Choose = (parent, branches, value) => {
  if (branches.length === 1 && listOf(parent.anyOf).length === 2) return branches[0] as JsonObject;
  const keys = isObject(value) ? Object.keys(value) : [];
  return branches.find((branch) => keys.some((key) => key in propertiesOf(branch))) ?? parent;
};

const branchByType: Choose = (parent, branches, value) => {
  const type = jsonTypeOf(value);
  const fitting =
    branches.find((branch) => hasType(branch, type)) ??
    branches.find((branch) => type === "integer" && hasType(branch, "number"));
  return { ...parent, ...(fitting ?? branches[0]) };
};

const nameOf = ({ path }: { path: Path }): string => code(formatPath(path));

/** Returns what replaces the value. */
type Visit = (value: Json, node: JsonObject, location: Required<CallLocation>) => Json;

/** Visits each value of a call with its subschema, as Mastra does before it validates. `$ref`s are not followed. */
function walkCall(call: CallDraft, choose: Choose, visit: Visit): void {
  const walk = (given: Json, schema: Json | undefined, pointer: string, path: Path): Json => {
    if (!isObject(schema) || schema.type === ALL_BUT_ARRAY || call.rejected) return given;
    const node = schema.anyOf ? choose(schema, nonNullBranches(schema), given) : schema;
    const value = visit(given, node, { pointer, path });
    if (hasType(node, "array")) {
      if (!Array.isArray(value)) return value;
      return changeItems(value, (item, index) =>
        walk(item, node.items, `${pointer}/items`, [...path, index]),
      );
    }
    if (!hasType(node, "object") || !isObject(value)) return value;
    return changeMembers(value, (member, key) =>
      walk(member, getOwn(propertiesOf(node), key), joinPointer(pointer, "properties", key), [...path, key]),
    );
  };
  call.args = walk(call.args, call.schema, "", []) as JsonObject;
}

function bareArray(provider: string, choose: Choose): ClientRule {
  return {
    id: `mastra/${provider}-array-without-items`,
    cause: "array-without-items",
    harm: "call-broken",
    title: "An array with no `items` cannot be passed",
    summary:
      "A call throws if it puts any element in an array whose schema has no `items`, even with `prefixItems`.",
    errors: [/Schema validation failed due to an invalid schema definition/],
    examples: { ...NO_ITEMS, call: { value: ["a"] } },
    call(call) {
      walkCall(call, choose, (value, node, location) => {
        if (listOf(value).length > 0 && hasType(node, "array") && node.items === undefined)
          call.reject(`it throws on the elements of ${nameOf(location)}, which has no \`items\``, location);
        return value;
      });
    },
  };
}

export const anthropicBareArray = bareArray("anthropic", branchByKeys);
export const googleBareArray = bareArray("google", firstBranch);

/** Most servers treat null as absent, so dropping it is harmful only where the description asks for null. */
function harmOfLosingNull(property: Json | undefined): Harm {
  return isObject(property) && property.default !== null && asksForNull(property) ? "call-broken" : "none";
}

export const OPENAI_CALL_RULES = withDefaults({ harm: "call-broken" }, [
  bareArray("openai", branchByType),
  {
    id: "mastra/openai-date",
    cause: "format-beside-union",
    title: "A date is turned into a `Date`",
    summary:
      'Where `format: "date"` or `"date-time"` is on a schema that is not simply a string, the text becomes a `Date`, which then fails the check for a string.',
    advice: 'Put `format` on the schema that has `type: "string"`, inside the branch if there is a union.',
    examples: args(
      { type: ["string", "number"], format: "date", anyOf: [STRING, NUMBER] },
      { ...STRING, format: "date" },
    ),
    call: (call) =>
      walkCall(call, branchByType, (value, node, location) => {
        if (typeof value !== "string" || (node.format !== "date" && node.format !== "date-time"))
          return value;
        const name = nameOf(location);
        if (node.type === undefined)
          call.change(call.args, `rewrites the date ${name} as a time in UTC`, location);
        else call.reject(`it turns ${name} into a \`Date\`, which is not a string`, location);
        return new Date(value).toJSON();
      }),
  },
  {
    id: "mastra/openai-null-dropped",
    cause: "meaningful-null",
    severity: "warning",
    title: "Null for an optional property never reaches the server",
    summary:
      'Null stands for an optional property that is left out, so it is taken out of calls even where the schema allows it. It is reported where the description asks for null, as in "pass null to clear".',
    advice:
      "Offer another way to say what null says, such as an empty value or a flag that clears the field.",
    examples: {
      flags: optionalArg({ type: ["string", "null"], description: "Pass null to clear." }),
      passes: optionalArg({ ...STRING, description: 'Pass "" to clear.' }),
    },
    enter(node, view): undefined {
      for (const [name, property] of Object.entries(propertiesOf(node))) {
        if (harmOfLosingNull(property) === "none" || requiredOf(node).includes(name)) continue;
        if (!derivedTypes(property, refsOf(view.tool.inputSchema))?.includes("null")) continue;
        const pointer = joinPointer("", ...view.path, "properties", name);
        view.report((at) => `leaves ${at} out of a call when it is null`, { pointer });
      }
    },
    call: (call) =>
      walkCall(call, branchByType, (value, node, { pointer, path }) => {
        if (!isObject(value) || !hasType(node, "object") || hasType(node, "array")) return value;
        const names = listOf(node["x-optional"])
          .map(String)
          .filter((name) => getOwn(value, name) === null);
        for (const name of names) {
          const harm = harmOfLosingNull(propertiesOf(node)[name]);
          const problem = { pointer: joinPointer(pointer, "properties", name), path: [...path, name], harm };
          call.change(call.args, `leaves ${nameOf(problem)} out of the call when it is null`, problem);
        }
        return names.length > 0 ? omit(value, ...names) : value;
      }),
  },
]);
