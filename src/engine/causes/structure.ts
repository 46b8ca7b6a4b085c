export const STRUCTURE_CAUSES = {
  "root-not-object": {
    title: 'The root of a schema lacks `type: "object"`',
    advice: 'Give the root `type: "object"`, and put any other kind of value under a property.',
    isInvalid: true,
    patches: ["add-type", "flatten-root", "inline-ref"],
    zodIdioms: ["converter-call", "object-root"],
    related: ["root-union"],
    errors: [
      /(?:schema|parameters|root).{0,40}(?:must|should) (?:be|have).{0,30}["'`]?object/,
      /(?:input_?schema|parameters|json)\.type.{0,50}(?:object|required)/,
    ],
  },
  "open-root": {
    title: "A tool takes arguments that its root does not declare",
    advice: "Declare every argument under the root's `properties`, and put a map inside a property.",
    patches: ["flatten-root", "drop-idle-keywords"],
    zodIdioms: ["converter-call", "object-root"],
  },
  "boolean-schema": {
    title: "A schema is `true` or `false`",
    advice: "Write a schema with a `type` in place of `true`, and remove a property that is `false`.",
    explains: ["untyped"],
    patches: ["boolean-schema", "drop-idle-keywords"],
    zodIdioms: ["no-tuple"],
    idioms: {
      schemars: "`serde_json::Value` is published as `true`. Write a concrete type, such as `String`.",
    },
    errors: [/boolean schemas?|unrecognized schema: (?:true|false)|unmarshal bool.{0,80}properties/],
  },
  "array-without-items": {
    title: "An array does not say what its items are",
    advice: "Add `items` to the array, with the type of its elements.",
    explains: ["untyped"],
    patches: ["tuple-to-array", "array-items", "type-into-branches", "string-items"],
    idioms: {
      pydantic:
        "A `tuple` is published with no `items`. Take its elements as separate parameters, or write a `list` of one type, such as `list[str]`.",
    },
    zodIdioms: ["typed-items", "no-tuple"],
    errors: [
      /array.{0,60}(?:missing|without|must (?:have|define|specify|include)|requires?|lacks?|has no).{0,24}items/,
      /items["'`]?[^)]{0,12}(?:missing|is required|must be (?:defined|specified|present))/,
      /missing.{0,20}["'`]items["'`]/,
    ],
  },
  tuple: {
    title: "A tuple is written as a list under `items`",
    advice: "Use an object with named fields, or `prefixItems` beside an `items` that covers every element.",
    explains: ["invalid-keyword"],
    patches: ["tuple-to-array", "update-draft", "array-items"],
    zodIdioms: ["no-tuple"],
    errors: [
      /\] is not of type ["']object["'], ["']boolean/,
      /items.{0,12}must be (?:an? )?object/,
      /Unknown name "items".{0,300}?cannot start list/,
      /expected object or boolean, but got array/,
    ],
  },
  "open-object": {
    title: "An object takes keys that it does not declare",
    patches: ["open-object"],
    zodIdioms: ["strict-object"],
  },
  "bare-object": {
    title: "An object declares no `properties`",
    patches: ["open-object", "empty-properties"],
    errors: [
      /object.{0,30}(?:missing|without|must have).{0,12}properties|properties.{0,30}non-empty/,
      /["'`]properties["'`] (?:is missing|is required|must be (?:defined|specified|present))/,
      /"function", "parameters", "properties" \], "message": "Required"/,
    ],
  },
  "undeclared-required": {
    title: "`required` names a property that is not declared",
    advice: "Declare the property, or take its name out of `required`.",
    errors: [
      /required.{0,50}(?:is not defined|not (?:found|defined|present) in properties|unspecified propert)/,
      /Extra required key '(?<value>[^']+)' supplied/,
      /required fields \['(?<value>[^']+)'[^\]]{0,300}\] are not defined/,
    ],
  },
  "property-name": {
    title: "A property has a name that clients reject",
    advice: "Rename the property, and map it back to the old name in the handler.",
    errors: [
      /propert(?:y|ies) (?:keys?|names?).{0,30}(?:match|invalid)|invalid (?:property|parameter) (?:key|name)/,
    ],
  },
} as const;
