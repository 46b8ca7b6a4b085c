export const UNION_PATCHES = ["merge-branches", "union-to-types", "add-type", "one-of-to-any-of"] as const;

const UNION_IDIOMS = {
  pydantic:
    "Write one type, such as `str`, in place of the union, and `T | SkipJsonSchema[None]` in place of `T | None`.",
  schemars:
    "schemars publishes `Option<T>` as a union with null, and an enum with data as a union of its variants. Write a plain `T` with `#[serde(default)]`, or one struct.",
  "jsonschema-go": "A pointer is published as a list of types with null. Write a plain `T` with `omitempty`.",
};

export const UNION_CAUSES = {
  untyped: {
    title: "A value has no `type`",
    advice: "Give it one `type`, or a list of plain types.",
    patches: [
      "boolean-schema",
      "inline-ref",
      ...UNION_PATCHES,
      "const-to-enum",
      "null-out-of-enum",
      "drop-null",
    ],
    idioms: {
      pydantic:
        "Annotate it with one type, such as `str`. `Any` has no `type`, and nor has a union such as `str | int`.",
      schemars: "`serde_json::Value` has no `type`. Write a concrete type, such as `String`.",
      "jsonschema-go": "`any` has no `type`. Write a concrete type, such as `string`.",
    },
    zodIdioms: ["input-side", "add-type", "one-type", "extend"],
    errors: [
      /(?:must have|missing|didn't specify|does not (?:have|specify)|without|lacks) (?:an?|the)? (?:schema)? ["'`]?type["'`]? (?:key|field|property|keyword)/,
      /type (?:is not defined|is missing|not specified)|missing field ["'`]type["'`]|\.type: (?:must be specified|missing field)/,
      /\.type' \([\w./]+\), ""|could not understand the instance/,
    ],
  },
  "root-union": {
    title: "The root of a schema is a union",
    advice: "Make the root one plain object, and check which fields go together in the handler.",
    explains: ["root-not-object", "open-root"],
    patches: ["flatten-root"],
    zodIdioms: ["object-root"],
    errors: [
      /(?:oneOf|anyOf|allOf).{0,70}(?:top.?level|at the root)/,
      /(?:top.?level|root).{0,50}(?:oneOf|anyOf|allOf|union)/,
    ],
  },
  "overlapping-branches": {
    title: "Branches of a `oneOf` overlap",
    patches: ["merge-branches", "one-of-to-any-of", "nested-one-ofs-to-any-of"],
    zodIdioms: ["no-xor"],
  },
  "scalar-union": {
    title: "A choice of plain types is written as `anyOf` or `oneOf`",
    advice: "Give the value one type, such as a string that the handler parses.",
    patches: [...UNION_PATCHES, "types-to-nullable", "drop-null"],
    idioms: UNION_IDIOMS,
    zodIdioms: ["one-type"],
  },
  "nullable-union": {
    title: "An optional value is written as a union with null",
    advice: "Take the null branch out, and let the value be left out.",
    patches: [...UNION_PATCHES, "types-to-nullable", "drop-null"],
    idioms: UNION_IDIOMS,
    zodIdioms: ["one-type"],
  },
  "untyped-union": {
    title: "A union has no `type` of its own",
    advice: "Give the property a single `type`, or split it into one property for each branch.",
    patches: [...UNION_PATCHES, "drop-null"],
    idioms: UNION_IDIOMS,
    zodIdioms: ["one-type"],
  },
  "string-or-structure": {
    title: "A value may be a string, or an object or array",
    advice: "If the string may hold JSON text, take it in a property of its own.",
  },
  "type-beside-union": {
    title: "A `type` is next to `anyOf`",
    advice: "Put the `type` only inside the branches.",
    patches: ["type-into-branches", "union-to-types", "merge-branches"],
  },
  "null-for-optional": { title: "Optional arguments reject null, which some clients send for them" },
  "empty-for-optional": {
    title: "Models may fill optional arguments with placeholders",
    advice: "Treat an empty string as left out, or allow null so that the model has a way to say nothing.",
  },
  "type-list": {
    title: "`type` is a list",
    patches: ["types-to-nullable", "types-to-union", "type-into-branches", "drop-null"],
    idioms: UNION_IDIOMS,
    zodIdioms: ["one-type"],
    errors: [
      /type["'`]?.{0,60}(?:cannot start list|must be a string|unmarshal array)|unmarshal array.{0,120}\.type/,
      /invalid type: sequence, expected (?:a string|variant identifier)|unhashable type: 'list'/,
    ],
  },
  "all-of": {
    title: "A schema is put together with `allOf`",
    patches: ["unwrap-all-of", "flatten-root"],
    zodIdioms: ["extend"],
  },
  "format-beside-union": { title: "A `format` is not on the string that it describes" },
  "meaningful-null": { title: "An optional property gives null a meaning of its own" },
  "nullable-keyword": {
    title: "Null is allowed with OpenAPI's `nullable`, which JSON Schema lacks",
    advice: 'Add `"null"` to the `type` in place of `nullable`.',
    patches: ["nullable-to-types"],
  },
} as const;
