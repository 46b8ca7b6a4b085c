import type { Tool } from "../catalog/types.ts";
import { type Sample, samplesFor } from "./index.ts";
import { resultWith, startingResult } from "./results.ts";

/** Its `arguments` are a whole `CallToolResult`. */
export type ResultSample = Omit<Sample, "kind">;

/** Samples of the output schema, then results with no `structuredContent`, which it allows only of an error. */
export function sampleResults({ name, outputSchema }: Tool): ResultSample[] {
  const values = outputSchema ? samplesFor({ name, inputSchema: outputSchema }, "The result") : [];
  const error = { isError: true, content: [{ type: "text", text: "It failed." }] };
  return [
    ...values.map((sample) => ({ ...sample, arguments: resultWith(sample.arguments) })),
    { name: "Text only", arguments: startingResult({}), valid: !outputSchema },
    { name: "An error", arguments: error, valid: true },
  ];
}
