/** A user's program, compiled against the installed types and then run. */
import { analyze, type Finding, readCatalog, simulate } from "wiretype";
import { toZod } from "wiretype/zod";
import type { ZodType } from "zod";

const inputSchema = {
  type: "object",
  properties: { at: { anyOf: [{ type: "object" }, { type: "null" }] }, n: {} },
  required: ["n"],
};
const schema: ZodType = toZod(inputSchema, { dialect: "draft-07" });
// @ts-expect-error There is no such dialect, which shows that the types are not `any`.
export const misuse = () => toZod(inputSchema, { dialect: "draft-99" });

const catalog = readCatalog(JSON.stringify({ name: "a", inputSchema }));
const findings: Finding[] = (await analyze(catalog)).findings;
const { outcome } = await simulate(catalog, { tool: "a", args: { n: 1 }, converter: "faithful" });
const verdicts = [{ n: 1, at: {} }, { n: 1, at: "{}" }, {}].map((args) => schema.safeParse(args).success);
console.log(JSON.stringify([verdicts, findings.length > 0, outcome]));
