import type { CauseId } from "../causes/index.ts";
import { valueAt } from "../json/pointer.ts";
import type { JsonObject } from "../json/value.ts";
import { names } from "../rules/examples.ts";
import type { Dialect } from "../schema/dialect.ts";
import { metaErrors } from "../schema/meta.ts";
import type { Clause, ViewDraft } from "./drafts.ts";
import { type ClientRule, eachArgument, type OwnMembers, withDefaults } from "./stage.ts";

export const DRAFT_ADVICE = "Rewrite the keyword in its JSON Schema 2020-12 form.";

export const VALID_KEY = /^[\w.-]{1,64}$/;

/** Blocks a tool that has a top-level property name which the Anthropic API rejects. */
export const blockBadKeys = eachArgument((_, view, name) => {
  if (VALID_KEY.test(name)) return;
  view.block((at) => `the key ${at} is not 1 to 64 letters, digits, \`_\`, \`.\` or \`-\``);
});

/** The subschemas that are not valid in a dialect, with the first error of each. */
export function invalidSubschemas(
  schema: JsonObject,
  dialect: Dialect,
): { pointer: string; cause?: CauseId; clause: Clause }[] {
  return metaErrors(schema, dialect)
    .filter(({ pointer }, at, all) => pointer !== all[at - 1]?.pointer)
    .map(({ pointer, message }) => ({
      pointer,
      cause:
        dialect === "2020-12" && Array.isArray(valueAt(schema, `${pointer}/items`)) ? "tuple" : undefined,
      clause: (at) => `${at} is not valid ${dialect}: ${message}`,
    }));
}

export function blockInvalid(view: ViewDraft, dialect: Dialect, schema = view.tool.inputSchema): undefined {
  for (const { pointer, cause, clause } of invalidSubschemas(schema, dialect))
    view.block(clause, { cause, pointer });
}

/** A provider's rules. Each fails the request, unless it names another harm. */
export function rejections(rules: OwnMembers[]): ClientRule[] {
  return withDefaults({ harm: "request-refused" }, rules);
}

export function nameLimit(length: number): Omit<OwnMembers, "id"> {
  const allowed = `1 to ${length} letters, digits, \`_\` or \`-\``;
  return {
    cause: "tool-name",
    title: `A tool name that is not ${allowed} fails the request`,
    examples: names("my.tool"),
    tool: (_, view) =>
      /^[\w-]+$/.test(view.name) && view.name.length <= length
        ? undefined
        : view.block(`this tool's name is not ${allowed}`),
  };
}
