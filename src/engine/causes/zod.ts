/** Causes in a server's own zod, which show only from the inside. Their advice depends on the zod version. */
export const ZOD_CAUSES = {
  unpublishable: { title: "The SDK cannot publish a zod schema" },
  "old-sdk": { title: "The SDK is too old for the zod that it is given" },
  "not-json": { title: "zod asks for a value that JSON cannot carry" },
  "hidden-rule": { title: "zod enforces a rule that the model is not told" },
  "default-ignored": { title: "A published default is never filled in" },
  "output-not-object": { title: "An output schema is not a zod object" },
} as const;
