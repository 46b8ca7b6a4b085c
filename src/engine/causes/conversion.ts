import { UNION_PATCHES } from "./unions.ts";

/** Causes in a converter, zod or the SDK's server. */
export const CONVERSION_CAUSES = {
  "type-lost": {
    title: "The converter loses a value's type",
    advice: "Convert to a typed zod schema, as `faithful` does, or add the type with `.meta({ type })`.",
    explains: ["untyped", "structure-lost", "converter-looser", "annotation-lost", "dropped-keyword"],
    patches: ["inline-ref", ...UNION_PATCHES],
  },
  "conversion-failed": { title: "The converter cannot convert a tool" },
  "root-emptied": {
    title: "A tool is published with no parameters",
    zodIdioms: ["converter-call", "plain-root"],
  },
  "converter-stricter": { title: "The converter rejects what the source allows" },
  "converter-alters": { title: "The converter changes valid calls" },
  "keys-stripped": { title: "zod strips keys from calls", zodIdioms: ["record"] },
  "map-closed": { title: "A map is published as taking no keys" },
  "structure-lost": {
    title: "The converter erases a value's structure",
    explains: ["converter-looser", "annotation-lost", "array-without-items", "bare-object", "untyped"],
  },
  "converter-looser": { title: "The converter allows what the source rejects" },
  "annotation-lost": { title: "The converter drops descriptions or defaults" },
  "converter-choice": { title: "The converter made a choice" },

  // Causes in a server's own zod. Only `--inside` finds them, or a log.
  unpublishable: {
    title: "The server cannot publish a zod schema",
    advice: "Use only zod types that JSON has, such as `z.iso.datetime()` for `z.date()`.",
    zodIdioms: ["json-type"],
    errors: [
      /(?:cannot be represented|catch values are not supported) in JSON Schema/,
      /\[toJSONSchema\]: Non-representable type/,
    ],
  },
  "old-sdk": { title: "The SDK is too old for the zod that it is given" },
  "not-json": { title: "zod asks for a value that JSON cannot carry", zodIdioms: ["json-type"] },
  "zod-stricter": { title: "zod rejects what the published schema allows", zodIdioms: ["input-side"] },
  "hidden-rule": {
    title: "The server enforces a rule that is not in the published schema",
    advice: "Find the refinement in the tool's code, and state its rule in the schema or the description.",
    // A refinement's own message. zod's built-in ones start with these words.
    errors: [
      /Invalid arguments for tool [\w.-]+: (?!(?:[\w$.-]+: )?(?:\[|Invalid (?:input:|option|string|\w+ address)|Too (?:small|big)|Unrecognized key|Required|Expected))/,
      /Invalid arguments for tool .{0,400}"code": "custom"/,
    ],
  },
  "default-ignored": { title: "A published default is never filled in", zodIdioms: ["default-last"] },
  "output-not-object": { title: "An output schema is not a zod object", zodIdioms: ["plain-root"] },
} as const;
