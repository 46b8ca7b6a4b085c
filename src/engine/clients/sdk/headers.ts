import { memoize } from "../../cache/memoize.ts";
import { joinPointer } from "../../json/pointer.ts";
import type { JsonObject } from "../../json/value.ts";
import { args, input, NUMBER, object, STRING } from "../../rules/examples.ts";
import { code } from "../../text.ts";
import type { ViewDraft } from "../drafts.ts";
import type { ClientRule } from "../stage.ts";

const HEADER = "x-mcp-header";
const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const SECRET = /password|secret|api[-_]?key|(access|auth|bearer)[-_]?token/i;

/** Maps each header name, in lower case, to the pointer of its first use. */
const firstUsesOf = memoize(() => new Map<string, string>());

function headerProblem(node: JsonObject, { path, tool }: ViewDraft): string | undefined {
  const name = node[HEADER];
  if (typeof name !== "string" || !TOKEN.test(name)) return "is not a valid header name";
  if (path.length === 0 || path.some((key, index) => index % 2 === 0 && key !== "properties")) {
    return "is not reached from the root through `properties` alone";
  }
  if (node.type !== "string" && node.type !== "integer" && node.type !== "boolean") {
    return "is not on a string, an integer or a boolean";
  }
  const firstUses = firstUsesOf(tool.inputSchema);
  const pointer = joinPointer("", ...path);
  const first = firstUses.get(name.toLowerCase()) ?? pointer;
  firstUses.set(name.toLowerCase(), first);
  return first === pointer ? undefined : `repeats the name ${code(name)}`;
}

export const HEADER_RULES: ClientRule[] = [
  {
    id: "spec/invalid-header",
    cause: "header",
    harm: "tool-lost",
    title: "An `x-mcp-header` is invalid",
    summary:
      "An `x-mcp-header` must be a header name that no other has, on a string, integer or boolean that is reached through `properties` alone. Clients on HTTP must otherwise leave the tool out.",
    advice: "Correct the `x-mcp-header`, or remove it.",
    errors: [/invalid (?<keyword>x-mcp-header) declaration/],
    examples: args({ ...NUMBER, [HEADER]: "Page" }, { ...STRING, [HEADER]: "Page" }),
    enter(node, view): undefined {
      const problem = HEADER in node && headerProblem(node, view);
      if (!problem) return;
      view.report(
        (at) => `has clients on HTTP drop this tool, because the \`${HEADER}\` of ${at} ${problem}`,
      );
    },
  },
  {
    id: "spec/secret-header",
    cause: "header",
    harm: "tool-lost",
    severity: "warning",
    title: "A secret is copied into a header",
    summary:
      "A password, key or token should have no `x-mcp-header`, since proxies see headers. It is known by its name.",
    advice: "Remove the `x-mcp-header`.",
    examples: {
      flags: input(object({ api_key: { ...STRING, [HEADER]: "Key" } })),
      passes: input(object({ api_key: STRING })),
    },
    enter: (node, view) =>
      HEADER in node && SECRET.test(String(view.path.at(-1)))
        ? view.report((at) => `advises against an \`${HEADER}\` on ${at}, which looks like a secret`)
        : undefined,
  },
];
