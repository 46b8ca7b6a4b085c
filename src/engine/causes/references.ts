export const REFERENCE_CAUSES = {
  "dangling-ref": {
    title: "A `$ref` has no target",
    advice: "Restore the definition in this tool's schema, or write it in place of the `$ref`.",
    isInvalid: true,
    patches: ["redirect-ref"],
    explains: ["unfollowed-ref", "untyped", "unsatisfiable"],
    related: ["ref-into-properties", "unfollowed-ref"],
    errors: [
      /(?:resolve|resolving|find|unresolv(?:ed|able)|invalid|undefined|missing).{0,24}(?:\$ref|reference|ref |pointer)(?:.{0,6}(?<value>#\/[\w$/.%~-]+?)(?=from|["'`,:]|$))?/,
      /(?:\$ref|reference).{0,60}(?:not found|does not exist|(?:cannot|could not|can't) be resolved)|PointerToNowhere/,
      /no such schema (?<value>#\/[\w$/.%~-]+?) located in/,
    ],
  },
  "circular-ref": {
    title: "A `$ref` refers to itself",
    errors: [
      /(?:recursive|circular|cyclic).{0,24}(?:\$ref|reference|schema)|infinite recursion|ref loops are/,
    ],
  },
  "ref-explosion": { title: "`$ref`s multiply beyond what can be inlined" },
  "unfollowed-ref": {
    title: "A schema is behind a `$ref`, which not every client follows",
    advice:
      "Write the definition in place of the `$ref`. If it is recursive, write out a fixed number of levels.",
    patches: ["inline-ref"],
    idioms: {
      pydantic:
        'A model is published as a `$ref`. Take its fields as separate parameters. If it contains itself, write `Annotated[T, WithJsonSchema({"type": "object"})]`, where `T` is the model, and describe its fields.',
      schemars: "A struct or an enum is published as a `$ref`. Put `#[schemars(inline)]` on it.",
    },
    zodIdioms: ["converter-call", "no-ref"],
  },
  "ref-into-properties": {
    title: "A `$ref` points at a part of the schema that is not a definition",
    advice:
      'Move its target into `$defs`, or write it in place. With zod-to-json-schema, set `$refStrategy: "none"`.',
    explains: ["dangling-ref"],
    patches: ["inline-ref"],
    zodIdioms: ["no-ref"],
    errors: [
      /reference can only point to definitions/,
      /Failed to initialize MCP Adapter: '(?<value>#\/properties\/[^']+)'/,
    ],
  },
  "unused-definitions": {
    title: "Definitions that nothing uses fill the model's context",
    advice: "List with each tool only the definitions that it refers to.",
    patches: ["drop-unused-definitions"],
    isWaste: true,
  },
  "keyword-beside-ref": {
    title: "A keyword is next to a `$ref`",
    advice: "Write the definition in place of the `$ref`, or move the keyword into the definition.",
    patches: ["inline-ref"],
    errors: [/\$ref.{0,40}(?:sibling|alongside|other (?:keywords|fields))/],
  },
} as const;
