/** One thing that an author can change. Many rules, of many clients, can share it. */
export interface CauseRecord<Id extends string, PatchId extends string, IdiomId extends string> {
  /** A sentence without its full stop, with code in backticks. */
  title: string;
  /** The change that suits every client. Absent where only a rule can say what to do. */
  advice?: string;
  /** Set when JSON Schema or MCP forbids it, so that a client is right to reject it. */
  isInvalid?: true;
  /** Findings of these causes, at or below a location with this one, are its effects: fixing it fixes them. */
  explains?: readonly Id[];
  /** The patches that may fix it. If two work, the earlier one is applied. */
  patches?: readonly PatchId[];
  /** What `fix` says when no patch works. */
  whyNoPatch?: string;
  /** Set when it only wastes context. `fix` removes it even though its findings are notes. */
  isWaste?: true;
  /** What to write in zod, from `findings/zod/advice.ts`. The first idiom that applies is shown. */
  zodIdioms?: readonly IdiomId[];
  /** Error texts that belong to no rule, written like a rule's `errors`. They only select among a catalog's findings. */
  errors?: readonly RegExp[];
  /** The causes that an error message cannot distinguish from this one. */
  related?: readonly Id[];
  /** The keyword whose value an error message quotes. */
  quotedKeyword?: string;
  /** Set when the keyword that an error message names is rejected with any value. */
  rejectsKeyword?: true;
}

/** What a problem does, worst first. Each has words for an error, and for a warning or a note. */
export const HARMS = {
  "server-lost": { certain: "server lost", possible: "server may be lost" },
  "request-refused": { certain: "request rejected", possible: "request may be rejected" },
  "tool-lost": { certain: "tool lost", possible: "tool may be lost" },
  "call-broken": { certain: "call broken", possible: "call may break" },
  "result-refused": { certain: "result rejected", possible: "result may be rejected" },
  "model-misled": { certain: "model misled", possible: "model misled" },
  "model-told-less": { certain: "constraint dropped", possible: "constraint dropped" },
  "not-checked": { certain: "not checked", possible: "not checked" },
  none: { certain: "nothing breaks", possible: "nothing breaks" },
} as const;

export type Harm = keyof typeof HARMS;

/** The harms with which the model does not get the tool at all. */
export const TOOL_LOSSES: readonly Harm[] = ["server-lost", "request-refused", "tool-lost"];
