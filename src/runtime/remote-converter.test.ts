import { expect, it, onTestFinished } from "vitest";
import { readCatalog } from "../engine/catalog/read.ts";
import { StoppedError, TimeLimitError } from "../engine/errors.ts";
import { getConverter } from "../engine/hosts/converters/registry.ts";
import { check } from "../engine/run/check.ts";
import { analyze } from "../engine/run/library.ts";
import { inlineRunner } from "../engine/run/tasks.ts";
import { remoteConverter, serveConverter } from "./remote-converter.ts";
import { connect, messagePort } from "./rpc.ts";

function acrossChannel(id, convert) {
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  connect(messagePort(port1), { convert });
  const ask = connect(messagePort(port2));
  return remoteConverter(id, (request) => ask("convert", request));
}

const toolsWith = (...schemas) =>
  schemas.map((a, index) => {
    const schema = { type: "object", properties: { a } };
    return { name: `tool${index}`, inputSchema: schema, outputSchema: schema };
  });

it.each(["opaque", "zod"])("gives the findings of `%s` across a channel, failures too", async (id) => {
  const converter = acrossChannel(id, serveConverter(getConverter(id)));
  const tools = toolsWith({ type: "object" }, { $ref: "#/$defs/gone" });
  const direct = await analyze({ tools }, { converter: id });
  expect(direct.findings).not.toEqual([]);
  expect(await analyze({ tools }, { converter })).toEqual(direct);
});

/** The rules that a check reports, when `fail` answers each request of one kind. */
async function rulesWhen(kind, fail) {
  const serve = serveConverter(getConverter("opaque"));
  const converter = acrossChannel("own", (request) => (request.kind === kind ? fail() : serve(request)));
  const catalog = readCatalog(JSON.stringify({ tools: toolsWith({ type: "array" }) }));
  const { findings } = await check(inlineRunner, { catalog, setup: { converter }, clients: ["openai"] });
  return findings.map(({ rule }) => rule);
}

it.each(["host", "call", "answer"])("a tool is not checked when `%s` gets no usable reply", async (kind) => {
  for (const fail of [
    () => Promise.reject(new TimeLimitError("Too slow.")),
    () => Promise.reject(new StoppedError("It died.")),
    () => ({ kind: "other" }),
  ]) {
    const rules = await rulesWhen(kind, fail);
    expect(rules).toContain("analysis/stopped");
    expect(rules).not.toContain("conversion/failed");
  }
});

it("a validator that runs out of time costs only the steps that call it", async () => {
  const rules = await rulesWhen("call", () => Promise.reject(new TimeLimitError("Too slow.")));
  expect(rules).toEqual(["analysis/stopped", "conversion/result-refused"]);
});
