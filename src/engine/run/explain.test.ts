import { expect, it } from "vitest";
import { getConverter } from "../hosts/converters/registry.ts";
import { explain } from "./explain.ts";
import { inlineRunner } from "./tasks.ts";

it("tells a search that did not finish from one that found nothing", async () => {
  const request = {
    catalog: { tools: [{ name: "add_tags", inputSchema: { type: "object", properties: {} } }], problems: [] },
    setup: { converter: getConverter("none") },
    message: "Error: tool parameters array type must have items.",
  };
  const stopped = {
    ...inlineRunner,
    run: (task, ...rest) =>
      task === "candidatesIn" ? Promise.reject(new Error("Out of time.")) : inlineRunner.run(task, ...rest),
  };
  expect(await explain(inlineRunner, request)).toMatchObject({ culprits: [], unsearched: [] });
  expect(await explain(stopped, request)).toMatchObject({ culprits: [], unsearched: ["add_tags"] });
});
