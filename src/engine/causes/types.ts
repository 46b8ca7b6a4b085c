/** One thing that an author can change, whichever rules and clients it trips. */
export interface CauseKind<Id extends string = string> {
  /** What is so, as a sentence without its full stop, with code in backticks. */
  title: string;
  /** The change that suits every client. Absent where the rule that found it knows better. */
  remedy?: string;
  /** Findings of these causes, at or below a place with this one, are its effects: they go when it goes. */
  explains?: readonly Id[];
}

/** How a fault hurts, worst first, with the words that reports use. */
export const HARMS = {
  "server-lost": "server lost",
  "request-refused": "request refused",
  "tool-lost": "tool lost",
  "call-broken": "call broken",
  "result-refused": "result refused",
  "model-misled": "model misled",
  "model-told-less": "model told less",
  none: "nothing breaks",
} as const;

export type Harm = keyof typeof HARMS;
