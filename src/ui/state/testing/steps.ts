import fc from "fast-check";

/** What a user does in the page. Each kind of typing adds a word that must never get lost. */
export const STEP_NAMES = [
  "type call",
  "type catalog",
  "type code",
  "overwrite catalog",
  "show sample",
  "change view",
  "open file",
  "open example",
  "paste catalog",
  "follow link",
  "open draft",
  "back",
  "reload",
  "other tab",
] as const;

export type StepName = (typeof STEP_NAMES)[number];

/** A random step. A third of them are typing steps. */
export const stepName: fc.Arbitrary<StepName> = fc.oneof(
  { weight: 1, arbitrary: fc.constantFrom(...STEP_NAMES.slice(0, 3)) },
  { weight: 2, arbitrary: fc.constantFrom(...STEP_NAMES.slice(3)) },
);
