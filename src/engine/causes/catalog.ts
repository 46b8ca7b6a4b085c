/** Causes outside the input schema: in a tool's name or other members, in the tool list, or between two releases. */
export const CATALOG_CAUSES = {
  "malformed-member": {
    title: "A member of the tool list has a value that MCP does not allow",
    advice: "Correct the member, or leave it out where it is null.",
    isInvalid: true,
    patches: ["mend-members"],
    related: ["malformed-tool", "root-not-object"],
    errors: [/validation errors? for ListToolsResult/],
  },
  "malformed-tool": { title: "A tool is malformed", isInvalid: true },
  "tool-name": {
    title: "A tool has a name that clients reject",
    advice: "Rename the tool: keep it short, in letters, digits, `_` and `-`.",
    errors: [
      /(?:function|tool|custom|toolSpec|tools\[\d+\])[. ]?names?["'`]?.{0,90}(?:too long|at most|maximum length|exceeds|less than|match|pattern)/,
      /invalid (?:function|tool) name/,
    ],
  },
  "duplicate-name": {
    title: "Tools share a name",
    advice: "Give each tool a name that no other has, in this server or in the client's other servers.",
    isInvalid: true,
    errors: [
      /(?:tool|function) names? must be unique|duplicate (?:tool|function)|tool.{0,80}(?:already (?:defined|registered)|is duplicated)/,
    ],
  },
  "no-description": {
    title: "A tool has no description",
    advice: "Say what the tool does in its `description`.",
    errors: [
      /description["'`]?.{0,30}(?:cannot be empty|must not be empty|at least 1 character)/,
      /must be string, but is null.{0,2000}"description": null/,
    ],
  },
  "long-description": {
    title: "A description is longer than some clients pass on",
    advice:
      "Shorten it, and put what matters most first. Move details into the descriptions of the arguments.",
  },
  "unicode-form": {
    title: "A text has characters that Unicode normalisation changes",
    advice: "Write it in plain characters, such as `m2` or `10^6`, or accept the normalised form too.",
  },
  "large-catalog": {
    title: "The catalog is larger than one request takes",
    errors: [
      /too many (?:tools|functions)|tools["'`]?.{0,12}array too long|(?:at most|maximum of|more than) \d+ (?:tools|functions?)/,
      /tools["'`]?.{0,4}maximum number of items/,
    ],
  },
  "catalog-file": { title: "The list may not be the one that is meant" },
  "built-in-tool": { title: "A provider's own tool has no schema to check" },
  "breaking-change": { title: "A change breaks a tool's callers" },
  "changed-behaviour": { title: "The same call now means something else" },
  "changed-result": { title: "A change breaks code that reads a tool's results" },
  "tool-removed": { title: "A tool is gone" },
  unchecked: {
    title: "Something could not be checked",
  },
  "client-check": {
    title: "A client's own check rejects or changes a call",
    advice: "Say in the argument's description what it takes, so that the model writes a call that passes.",
  },
  "client-habit": { title: "A client does something harmless", advice: "Nothing needs to change." },

  // Causes in what a tool returns, and in how it must be called.
  "recorded-argument": { title: "A recorded call does not fit the tool's schema" },
  "no-answer": { title: "A recorded call has no answer" },
  "malformed-result": { title: "A member of a result has a value that MCP does not allow" },
  "structured-missing": { title: "A tool has an output schema, and a result has no `structuredContent`" },
  "split-answer": {
    title: "A result has its answer in only one of `content` and `structuredContent`",
    advice:
      "Put the whole answer in both `content` and `structuredContent`. A tool with no output schema may send `content` alone.",
  },
  "stray-answer": { title: "A result has its answer in neither `content` nor `structuredContent`" },
  "large-result": {
    title: "A result is larger than some clients pass on",
    advice: "Return less at a time, with a filter or with pages.",
  },
  "binary-result": {
    title: "A result has a link or binary content that some clients do not pass on",
    advice:
      "In place of that block, send what the model needs to know as text, or as a PNG, JPEG, GIF or WebP image.",
  },
  "result-mismatch": { title: "A result does not fit the tool's output schema" },
  "naive-datetime": { title: "A `datetime` in a result needs a time zone" },
  "closed-output": {
    title: "An output object is closed, so one extra key from the handler fails the result",
    patches: ["open-output"],
    zodIdioms: ["record", "loose-object"],
  },
  "output-converted": { title: "The output schema is changed by the conversion" },
  "task-required": { title: "A tool can be run only as a task" },
  header: { title: "An `x-mcp-header` is not as the specification asks" },
} as const;
