/** Causes in a server's own zod. Only `--inside` finds them. */
export const ZOD_CAUSES = {
  unpublishable: { title: "The SDK cannot publish a zod schema", zodIdioms: ["json-type"] },
  "old-sdk": { title: "The SDK is too old for the zod that it is given" },
  "not-json": { title: "zod asks for a value that JSON cannot carry", zodIdioms: ["json-type"] },
  "hidden-rule": { title: "zod enforces a rule that is not in the published schema" },
  "default-ignored": { title: "A published default is never filled in", zodIdioms: ["default-last"] },
  "output-not-object": { title: "An output schema is not a zod object", zodIdioms: ["plain-root"] },
} as const;
