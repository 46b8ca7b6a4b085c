/** Causes in a tool's other members, in the list, or between two releases. */
export const CATALOG_CAUSES = {
  "malformed-member": {
    isInvalid: true,
    title: "A member of the tool list has a value that MCP does not allow",
    remedy: "Correct the member, or leave it out where it is null.",
  },
  "malformed-tool": {
    isInvalid: true,
    title: "A tool is malformed",
  },
  "tool-name": {
    title: "A tool has a name that clients reject",
    remedy: "Rename the tool: keep it short, in letters, digits, `_` and `-`.",
  },
  "duplicate-name": {
    isInvalid: true,
    title: "Tools share a name",
  },
  "no-description": {
    title: "A tool has no description",
    remedy: "Say what the tool does in its `description`.",
  },
  "large-catalog": { title: "The catalog is larger than one request takes" },
  "catalog-file": { title: "The file may not hold the list that is meant" },
  "built-in-tool": { title: "A provider's own tool has no schema to check" },
  "breaking-change": { title: "A change breaks those who call a tool" },
  "changed-behaviour": { title: "The same call now means something else" },
  "changed-result": { title: "A change breaks those who read a tool's results" },
  "tool-removed": { title: "A tool is gone" },
  unchecked: { title: "Something could not be checked" },
  "client-habit": { title: "A client has a habit that needs no change" },
} as const;
