import type { VerifiedFix } from "../../findings/advice.ts";
import { isObject, type Json, type JsonObject, setOwn } from "../../json/value.ts";
import { codeList, joinWords } from "../../text.ts";
import type { Patch, Proposal } from "../patch.ts";

/** The type that MCP requires of each optional member. */
interface Members {
  [name: string]: "boolean" | "other" | Members;
}

const TOOL: Members = {
  title: "other",
  description: "other",
  outputSchema: "other",
  icons: "other",
  annotations: {
    title: "other",
    readOnlyHint: "boolean",
    destructiveHint: "boolean",
    idempotentHint: "boolean",
    openWorldHint: "boolean",
  },
  execution: { taskSupport: "other" },
  _meta: {},
};
const LIST: Members = { nextCursor: "other", _meta: {} };

/** Fixes only serializer mistakes with a clear meaning: null for absent, `[]` for `{}`, and `"true"` for true. */
function fixMembers(listed: JsonObject, members: Members): (Proposal & { node: JsonObject }) | undefined {
  const dropped: string[] = [];
  const rewritten: string[] = [];
  const fixObject = (object: JsonObject, known: Members, prefix: string): JsonObject => {
    const result: JsonObject = {};
    for (const [name, value] of Object.entries(object)) {
      const wanted = Object.hasOwn(known, name) ? known[name] : undefined;
      const isEmptyList = Array.isArray(value) && value.length === 0;
      let next: Json = value;
      if (wanted && (value === null || (isEmptyList && name === "outputSchema"))) {
        dropped.push(prefix + name);
        continue;
      }
      if (wanted === "boolean" && /^(?:true|false)$/i.test(String(value))) next = /true/i.test(String(value));
      if (typeof wanted === "object" && isEmptyList) next = {};
      if (next !== value) rewritten.push(prefix + name);
      if (typeof wanted === "object" && isObject(value)) next = fixObject(value, wanted, `${name}.`);
      setOwn(result, name, next);
    }
    return result;
  };
  const node = fixObject(listed, members, "");
  const steps = [
    ...(dropped.length > 0 ? [`leave out the empty ${codeList(dropped)}`] : []),
    ...(rewritten.length > 0 ? [`give ${codeList(rewritten)} the type that MCP asks for`] : []),
  ];
  if (steps.length === 0) return undefined;
  return {
    title: joinWords(steps).replace(/^./, (letter) => letter.toUpperCase()),
    effect: "keeps",
    explanation: "It means the same, in the only form that clients accept.",
    node,
  };
}

export const toolMembers: Patch = {
  summary:
    'Corrects the members beside the schemas: removes null, and writes `{}` for `[]` and `true` for `"true"`.',
  effects: ["keeps"],
  isForMembers: true,
  siteFor: () => "",
  propose: ({ root }) => fixMembers(root, TOOL),
};

/** Fixes serializer mistakes, such as `nextCursor: null`, in the members beside `tools` in a `tools/list` result. */
export function fixListMembers(before: JsonObject): (VerifiedFix & { after: JsonObject }) | undefined {
  const proposal = fixMembers(before, LIST);
  if (!proposal) return undefined;
  const { node: after, ...description } = proposal;
  const location = { target: "list", pointer: "", before, after } as const;
  return { id: "mend-members", safety: "safe", ...description, sideEffect: null, ...location };
}
