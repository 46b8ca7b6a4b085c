import { codeList } from "../../clients/wording.ts";
import { isObject, type Json, type JsonObject, setOwn } from "../../json/value.ts";
import { joinWords } from "../../text.ts";
import type { Patch, Proposal } from "../patch.ts";

/** What MCP asks of each member that may be left out. */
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

type Mended = Proposal & { node: JsonObject };

/** Mends only the slips of serialisers, whose meaning is plain: null for nothing, `[]` for `{}`, `"true"` for true. */
function mend(listed: JsonObject, members: Members): Mended | undefined {
  const dropped: string[] = [];
  const respelled: string[] = [];
  const mendObject = (object: JsonObject, known: Members, prefix: string): JsonObject => {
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
      if (next !== value) respelled.push(prefix + name);
      if (typeof wanted === "object" && isObject(value)) next = mendObject(value, wanted, `${name}.`);
      setOwn(result, name, next);
    }
    return result;
  };
  const node = mendObject(listed, members, "");
  const steps = [
    ...(dropped.length > 0 ? [`leave out the empty ${codeList(dropped)}`] : []),
    ...(respelled.length > 0 ? [`give ${codeList(respelled)} the type that MCP asks for`] : []),
  ];
  if (steps.length === 0) return undefined;
  return {
    title: joinWords(steps).replace(/^./, (letter) => letter.toUpperCase()),
    effect: "keeps",
    explanation: "It says the same, in the only spelling that clients take.",
    node,
  };
}

export const mendMembers: Patch = {
  isForMembers: true,
  siteFor: () => "",
  propose: ({ root }) => mend(root, TOOL),
};

/** The same for the members of a `tools/list` result. */
export function mendListMembers(result: JsonObject): Mended | undefined {
  return mend(result, LIST);
}
