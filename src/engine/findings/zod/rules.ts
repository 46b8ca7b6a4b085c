/** The faults that only a server's own zod shows. Each finding gets more exact advice, from advice.ts. */
export const ZOD_RULES = {
  "zod/list-fails": {
    severity: "error",
    cause: "unpublishable",
    harm: "server-lost",
    title: "A zod schema fails `tools/list`",
    advice: "Use only zod types that JSON has, in a zod version that the SDK supports.",
  },
  "zod/old-sdk": {
    severity: "error",
    cause: "old-sdk",
    harm: "call-broken",
    title: "The SDK takes only zod 3 shapes",
    advice: "Upgrade the SDK, or register a raw shape of `zod/v3` schemas.",
  },
  "zod/root-emptied": {
    severity: "error",
    cause: "root-emptied",
    harm: "call-broken",
    title: "The tool is published with no parameters",
    advice: "Register a plain `z.object()`, and put anything else under one of its properties.",
  },
  "zod/keys-stripped": {
    severity: "error",
    cause: "keys-stripped",
    harm: "call-broken",
    title: "`z.object({})` takes no keys",
    advice: "Use `z.record()`, or declare the keys.",
  },
  "zod/not-json": {
    severity: "error",
    cause: "not-json",
    harm: "call-broken",
    title: "No JSON value passes a zod type",
    advice: "Take a type that JSON has, and convert it in the handler.",
  },
  "zod/hidden-rule": {
    severity: "warning",
    cause: "hidden-rule",
    harm: "model-misled",
    title: "A refinement is not published",
    advice: "State the rule with `.describe()`, or use a check that is published, such as `.regex()`.",
  },
  "zod/default-ignored": {
    severity: "warning",
    cause: "default-ignored",
    harm: "model-misled",
    title: "`.optional()` hides a `.default()`",
    advice: "Remove the `.optional()` that follows `.default()`.",
  },
  "zod/output-dropped": {
    severity: "error",
    cause: "output-not-object",
    harm: "result-refused",
    title: "The output schema is not published",
    advice: "Register a plain `z.object()`, and put anything else under one of its properties.",
  },
} as const;
