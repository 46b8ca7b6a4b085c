/** A library that makes JSON Schema from an author's code. */
export type Generator = "pydantic" | "zod" | "schemars" | "jsonschema-go";

/** The cause of a problem: one thing that a tool's author can change. Many rules can share a cause. */
export interface CauseRecord<Id extends string, PatchId extends string, IdiomId extends string> {
  /** A sentence without its full stop, with code in backticks. */
  title: string;
  /** What to do in general. A report shows it only where no patch applies. Absent where only a rule can say. */
  advice?: string;
  /** Set when JSON Schema or MCP forbids it, so that a client is right to reject it. */
  isInvalid?: true;
  /** Causes that can be effects of this one. Fixing this one also fixes them, at the same location or below it. */
  explains?: readonly Id[];
  /** The patches that may fix it. If two work, the earlier one is applied. */
  patches?: readonly PatchId[];
  /** Set when the problem only wastes the model's context. `fix` removes it even though its findings are notes. */
  isWaste?: true;
  /** What to write in zod, from `findings/zod/advice.ts`. The first idiom that applies is shown. */
  zodIdioms?: readonly IdiomId[];
  /** What to write in other libraries, where no fix can be printed as code. docs/languages.md has the sources. */
  idioms?: Partial<Record<Generator, string>>;
  /** Error patterns for `wiretype explain` that belong to no rule. A match selects findings with this cause. */
  errors?: readonly RegExp[];
  /** The causes that an error message cannot distinguish from this one. */
  related?: readonly Id[];
  /** The keyword whose value an error message quotes. */
  quotedKeyword?: string;
  /** Set when the keyword that an error message names is rejected with any value. */
  rejectsKeyword?: true;
}

/** The effects that a problem can have, worst first. `certain` labels an error, `possible` a warning or a note. */
export const HARMS = {
  "server-lost": { certain: "server lost", possible: "server may be lost" },
  "request-refused": { certain: "request rejected", possible: "request may be rejected" },
  "tool-lost": { certain: "tool lost", possible: "tool may be lost" },
  "call-broken": { certain: "call broken", possible: "call may break" },
  "result-refused": { certain: "result rejected", possible: "result may be rejected" },
  "answer-lost": { certain: "answer lost", possible: "answer may be lost" },
  "model-misled": { certain: "model may guess wrong", possible: "model may guess wrong" },
  "model-told-less": { certain: "constraint dropped", possible: "constraint dropped" },
  "not-checked": { certain: "not checked", possible: "not checked" },
  none: { certain: "nothing breaks", possible: "nothing breaks" },
} as const;

export type Harm = keyof typeof HARMS;

/** The harms with which the model does not get the tool at all. */
export const TOOL_LOSSES: readonly Harm[] = ["server-lost", "request-refused", "tool-lost"];

export const TOTAL_LOSSES: readonly Harm[] = ["server-lost", "request-refused"];
