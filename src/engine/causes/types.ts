/** One thing that an author can change, whichever rules and clients it trips. */
export interface CauseKind<Id extends string = string> {
  /** What is so, as a sentence without its full stop, with code in backticks. */
  title: string;
  /** The change that suits every client. Absent where the rule that found it knows better. */
  remedy?: string;
  /** Set when JSON Schema or MCP forbids it, so that no client is to blame for rejecting it. */
  isInvalid?: true;
  /** Findings of these causes, at or below a place with this one, are its effects: they go when it goes. */
  explains?: readonly Id[];
}

/** How a fault hurts, worst first, in the words for when it does and for when it may. */
export const HARMS = {
  "server-lost": { certain: "server lost", possible: "server may be lost" },
  "request-refused": { certain: "request rejected", possible: "request may be rejected" },
  "tool-lost": { certain: "tool lost", possible: "tool may be lost" },
  "call-broken": { certain: "call broken", possible: "call may break" },
  "result-refused": { certain: "result rejected", possible: "result may be rejected" },
  "model-misled": { certain: "model misled", possible: "model misled" },
  "model-told-less": { certain: "model told less", possible: "model told less" },
  "not-checked": { certain: "not checked", possible: "not checked" },
  none: { certain: "nothing breaks", possible: "nothing breaks" },
} as const;

export type Harm = keyof typeof HARMS;
