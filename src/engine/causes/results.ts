/** Causes in what a tool returns, and in how it must be called. */
export const RESULT_CAUSES = {
  "malformed-result": { title: "A member of a result has a value that MCP does not allow" },
  "structured-missing": { title: "A tool has an output schema, and a result has no `structuredContent`" },
  "result-mismatch": { title: "A result does not fit the tool's output schema" },
  "closed-output": {
    title: "An output object is closed, so one extra key from the handler fails the result",
    zodIdioms: ["loose-object"],
  },
  "output-converted": { title: "The output schema is changed by the conversion" },
  "task-required": { title: "A tool can be run only as a task" },
  header: { title: "An `x-mcp-header` is not as the specification asks" },
} as const;
