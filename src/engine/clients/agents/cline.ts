import { sha1 } from "@noble/hashes/legacy";
import { bytesToHex } from "@noble/hashes/utils";
import { type Json, omit } from "../../json/value.ts";
import { ANY_RESULT, POINT, UNTYPED_ROOT } from "../../rules/common-examples.ts";
import { arg, tool } from "../../rules/examples.ts";
import { NAME_PREFIXED } from "../common-rules.ts";
import { type ClientRule, HARMLESS, recordedIn, type Stage, withDefaults } from "../stage.ts";
import { APP_ONLY } from "../steps/app-only.ts";
import { isStructure, itemsOrMember, partsOf, reachable, takesText, typesIn } from "../steps/branches.ts";
import { convertArguments, parseText, predictParsing, STRING_PARSED } from "../steps/json-text.ts";
import { hashIfChanged } from "../steps/names.ts";

const hashOf = (name: string): string => bytesToHex(sha1(name)).slice(0, 8);
const replaceRuns = (name: string): string => name.replace(/[^\w-]+/g, "_");
const branchesOf = (schema: Json) => reachable(schema, partsOf);

const stringParsed: ClientRule = {
  id: "cline/string-parsed",
  ...STRING_PARSED,
  summary:
    "Where a union takes a string and an object or array, a string that is JSON text of that type is parsed.",
  enter(node, view): undefined {
    if (typeof node.type === "string" || !["properties", "items"].includes(view.keyword)) return;
    const branches = branchesOf(node);
    if (takesText(branches) && typesIn(branches).includes("object")) predictParsing(view);
  },
};

const RULES = withDefaults(HARMLESS, [
  { id: "cline/app-only", ...APP_ONLY },
  {
    id: "cline/name",
    ...NAME_PREFIXED,
    summary:
      "A tool is named `<server>__<tool>`. If that has other characters than letters, digits, `_` and `-`, or more than 64, it is changed and ends in a hash.",
    name: (name, server) => hashIfChanged(`${server}__${name}`, 64, hashOf, replaceRuns),
  },
  {
    id: "cline/root",
    title: "The root loses `$schema`, and gets a `type` if it has none",
    examples: UNTYPED_ROOT,
    tool(schema, view) {
      if (schema.type !== undefined && schema.$schema === undefined) return undefined;
      view.note('sends the root with `type: "object"` and no `$schema`');
      return { type: "object", ...omit(schema, "$schema") };
    },
  },
  {
    id: "cline/description-trimmed",
    title: "A tool's description is trimmed",
    examples: { flags: tool({ description: "Does a job.\n" }), passes: tool() },
    tool(_, view): undefined {
      const trimmed = view.description?.trim();
      if (trimmed === view.description) return;
      view.description = trimmed;
      view.note("trims the tool's description");
    },
  },
  stringParsed,
  {
    id: "cline/text-parsed",
    title: "JSON text for an object or array is parsed",
    summary:
      "It is parsed at any depth of `properties` and `items`, but not behind a `$ref`, or among the members of a union's branch. Nothing is validated.",
    examples: {
      flags: { ...arg(POINT), call: { value: "{}" } },
      passes: { ...arg(POINT), call: { value: {} } },
    },
    call: (call) =>
      convertArguments(call, call.tool.inputSchema, {
        childOf: itemsOrMember,
        convert: (value, schema) =>
          typeof value === "string"
            ? parseText(value, typesIn(branchesOf(schema)).filter(isStructure))
            : undefined,
        ruleFor: (schema) => (takesText(branchesOf(schema)) ? stringParsed : undefined),
      }),
  },
  {
    id: "cline/result-as-json",
    title: "The model gets the whole result as JSON text, unchecked",
    examples: ANY_RESULT,
    result(draft) {
      draft.given = JSON.stringify(draft.result);
    },
  },
]);

export const cline: Stage = {
  label: "Cline",
  kind: "agent",
  ...recordedIn("cline/cline", "3.0.76"),
  about: "The command-line client, with an OpenAI-compatible model.",
  rules: RULES,
  javascript: true,
};
