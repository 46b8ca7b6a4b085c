// No known error message gets a cause from a catalog that lacks its problem.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { explain, readCatalog } from "../src/index.ts";
import { useCounts } from "./counts.ts";
import { jsonFilesIn, readJson } from "./data.ts";

/** Groups of causes that give the same error, so that a message cannot tell them apart. */
const SAME_ERROR = [
  ["untyped", "untyped-union", "nullable-union", "unfollowed-ref", "type-list", "string-or-structure"],
  ["invalid-keyword", "tuple", "invalid-pattern"],
  ["root-union", "root-not-object"],
  ["advanced-pattern", "large-bound"],
];

const count = useCounts("explain");
const folder = new URL("../src/engine/explain/fixtures/", import.meta.url);
const files = [
  ...readdirSync(folder).map((file) => [file, JSON.parse(readFileSync(new URL(file, folder), "utf8"))]),
  ...jsonFilesIn("open-reports").map((file) => [file, readJson("open-reports", file)]),
];
const explainIn = (tools, error) => explain(readCatalog(JSON.stringify({ tools })), { error });

const samples = [];
for (const [file, { message, catalog }] of files.filter(([, { message }]) => message)) {
  const { meaning, culprits } = await explainIn(catalog.tools, message);
  const { cause, toolIndex } = culprits[0]?.finding ?? {};
  if (meaning) samples.push({ file, message, tools: catalog.tools, cause, toolIndex });
}

const plain = {
  type: "object",
  properties: { text: { type: "string" } },
  required: ["text"],
  additionalProperties: false,
};
const isSameProblem = (a, b) => a === b || SAME_ERROR.some((group) => group.includes(a) && group.includes(b));

test.each(samples.filter(({ toolIndex, cause }) => toolIndex !== undefined && cause !== "tool-name"))(
  "$file blames neither a healthy schema nor another problem in its tool",
  async ({ message, tools, cause, toolIndex }) => {
    const healthy = tools.map(({ name }) => ({ name, description: "Plain.", inputSchema: plain }));
    expect((await explainIn(healthy, message)).culprits).toEqual([]);
    const blamed = [];
    for (const other of samples.filter((each) => each.toolIndex !== undefined)) {
      // It gets the name and the index that the message gives.
      const tool = { ...other.tools[other.toolIndex], name: tools[toolIndex].name };
      const { culprits } = await explainIn(healthy.with(toolIndex, tool), message);
      const wrong = culprits.filter(({ finding }) => !isSameProblem(finding.cause, cause));
      blamed.push(
        ...wrong.map(({ finding }) => `${other.file}: ${finding.rule} (${finding.cause}, not ${cause})`),
      );
      count("pairs of a message and a catalog");
    }
    expect(blamed).toEqual([]);
  },
);
