const ANNOUNCE = "or announce the change to those who call the tool.";

/** What a release can break for those who rely on the one before. */
export const REVIEW_RULES = {
  "review/call-broken": {
    severity: "error",
    cause: "breaking-change",
    harm: "call-broken",
    title: "A call that worked no longer does",
    advice: `Keep accepting the old form, ${ANNOUNCE}`,
  },
  "review/argument-removed": {
    severity: "error",
    cause: "breaking-change",
    harm: "call-broken",
    title: "An argument is gone, and a call with it gets no error",
    advice: `Keep the old argument, marked \`deprecated\`, ${ANNOUNCE}`,
  },
  "review/default-changed": {
    severity: "warning",
    cause: "changed-behaviour",
    harm: "call-broken",
    title: "A default has changed",
    advice: `Keep the old default, ${ANNOUNCE}`,
  },
  "review/hint-lost": {
    severity: "warning",
    cause: "changed-behaviour",
    harm: "none",
    title: "A safety hint is lost",
    advice: `Keep the hint if it still holds, ${ANNOUNCE}`,
  },
  "review/result-field-lost": {
    severity: "error",
    cause: "changed-result",
    harm: "call-broken",
    title: "A result's field is gone, or no longer certain",
    advice: `Keep returning the field, ${ANNOUNCE}`,
  },
  "review/result-widened": {
    severity: "error",
    cause: "changed-result",
    harm: "call-broken",
    title: "A result may hold a value that it could not before",
    advice: `Return the new value in a new field, ${ANNOUNCE}`,
  },
  "review/output-schema-dropped": {
    severity: "error",
    cause: "changed-result",
    harm: "call-broken",
    title: "The output schema is gone",
    advice: `Keep \`outputSchema\` and \`structuredContent\`, ${ANNOUNCE}`,
  },
  "review/tool-removed": {
    severity: "error",
    cause: "tool-removed",
    harm: "tool-lost",
    title: "A tool is gone",
    advice: `Keep the old name for a while, ${ANNOUNCE}`,
  },
  "review/undecided": {
    severity: "info",
    cause: "unchecked",
    harm: "none",
    title: "A change may be stricter, though no call was found to show it",
    advice: "Read the diff at this place, and try calls of your own.",
  },
} as const;
