/** Causes in a schema's own text. */
export const SCHEMA_CAUSES = {
  untyped: {
    title: "A value has no `type`",
    remedy: "Give it a `type`, or a list of the types that it takes.",
  },
  "root-not-object": {
    isInvalid: true,
    title: 'The root of a schema lacks `type: "object"`',
    remedy: 'Give the root `type: "object"`, and put any other kind of value under a property.',
  },
  "root-union": {
    title: "The root of a schema is a union",
    remedy: "Make the root one plain object, and check which fields go together in the handler.",
    explains: ["root-not-object", "open-root"],
  },
  "open-root": {
    title: "A tool takes arguments that its root does not declare",
    remedy: "Declare every argument under the root's `properties`, and put a map inside a property.",
  },
  "boolean-schema": {
    title: "A schema is `true` or `false`",
    remedy: "Write a schema with a `type` in place of `true`, and remove a property that is `false`.",
    explains: ["untyped"],
  },
  "array-without-items": {
    title: "An array does not say what it holds",
    remedy: "Give the array `items` that name the type of its elements.",
    explains: ["untyped"],
  },
  tuple: {
    title: "A tuple is spelled as a list under `items`",
    remedy: "Use an object with named fields, or `prefixItems` beside an `items` that covers every element.",
    explains: ["invalid-keyword"],
  },
  "invalid-keyword": {
    isInvalid: true,
    title: "A keyword has a value that JSON Schema does not allow",
  },
  "invalid-pattern": {
    isInvalid: true,
    title: "A `pattern` is not a regular expression that clients can compile",
  },
  "advanced-pattern": {
    title: "A `pattern` uses syntax that some providers lack",
    remedy: "Keep to a plain, anchored pattern, or check the value in the handler and describe the rule.",
  },
  dialect: { title: "A schema is read in another dialect than it was written in" },
  "dangling-ref": {
    isInvalid: true,
    title: "A `$ref` leads nowhere",
    remedy: "Restore the definition in this tool's schema, or write it in place of the `$ref`.",
    explains: ["unfollowed-ref", "untyped", "unsatisfiable"],
  },
  "circular-ref": { title: "A `$ref` leads back to itself" },
  "ref-explosion": { title: "`$ref`s multiply beyond what can be inlined" },
  "unfollowed-ref": {
    title: "A schema is behind a `$ref`, which not every client follows",
    remedy: "Write the definition in place of the `$ref`.",
  },
  "ref-into-properties": {
    title: "A `$ref` points at a part of the schema that is no definition",
    remedy:
      'Move its target into `$defs`, or write it in place. With zod-to-json-schema, set `$refStrategy: "none"`.',
    explains: ["dangling-ref"],
  },
  "unused-definitions": {
    title: "Definitions that nothing uses fill the model's context",
    remedy: "List with each tool only the definitions that it refers to.",
  },
  "overlapping-branches": { title: "Branches of a `oneOf` overlap" },
  unsatisfiable: { title: "No value can pass a schema" },
  "scalar-union": {
    title: "A choice of plain types is spelled as `anyOf` or `oneOf`",
    remedy: "Write a list of types in place of the union.",
  },
  "nullable-union": {
    title: "An optional value is spelled as a union with null",
    remedy:
      'Write `type: ["string", "null"]` in place of such a union, or drop the null and let the value be left out.',
  },
  "untyped-union": {
    title: "A union has no `type` of its own",
    remedy: "Give the property a single `type`, or split it into one property for each branch.",
  },
  "type-beside-union": {
    title: "A `type` stands beside `anyOf`",
    remedy: "Put the `type` only inside the branches.",
  },
  "keyword-beside-ref": {
    title: "A keyword stands beside a `$ref`",
    remedy: "Write the definition in place of the `$ref`, or move the keyword into the definition.",
  },
  "large-bound": {
    title: "A length has a bound too large for a grammar",
    remedy:
      "Check the bound in the handler and name it in the description, without publishing it as a keyword.",
  },
  "unknown-format": {
    title: "A `format` is one that a provider rejects",
    remedy: "Name the format in the description, and leave the keyword out.",
  },
  "null-for-optional": { title: "Optional arguments reject null, which some clients send for them" },
  "type-list": { title: "`type` is a list" },
  "non-string-enum": {
    title: "An `enum` holds values that are not strings",
    remedy: "Use bounds in place of a numeric `enum`, or accept the values as strings too.",
  },
  "empty-enum-value": {
    title: "An `enum` holds an empty string",
    remedy: "Take the empty string out, and let the value be left out or give that choice a name.",
  },
  "all-of": { title: "A schema is put together with `allOf`" },
  "open-object": { title: "An object takes keys that it does not declare" },
  "format-beside-union": { title: "A `format` stands apart from the string that it describes" },
  "meaningful-null": { title: "An optional property gives null a meaning of its own" },
  "nullable-keyword": {
    title: "Null is allowed with OpenAPI's `nullable`, which JSON Schema lacks",
    remedy: 'Add `"null"` to the `type` in place of `nullable`.',
  },
  "bare-object": { title: "An object declares no `properties`" },
  "undeclared-required": {
    title: "`required` names a property that is not declared",
    remedy: "Declare the property, or take its name out of `required`.",
  },
  "property-name": {
    title: "A property has a name that clients reject",
    remedy: "Rename the property, and map it back to the old name in the handler.",
  },
  "optional-with-default": { title: "An optional property has a `default`" },
  "invalid-default": { title: "A default is rejected by its own schema" },
  "invalid-example": { title: "An example is rejected by its own schema" },
  "big-integer": {
    title: "An integer can be too large for JavaScript",
    remedy: "Make a value that can pass 2^53 a string, and keep the bounds of all others below that.",
  },
  "large-schema": { title: "A schema is larger than a client takes" },
  "dropped-keyword": {
    title: "Some clients do not pass bounds, formats and defaults on to the model",
    remedy: "Repeat in the description what the model needs to know.",
  },
  "unsupported-keyword": { title: "A schema has a keyword that a provider rejects" },
  "strict-mode": { title: "A schema does not meet the demands of strict mode" },
} as const;
