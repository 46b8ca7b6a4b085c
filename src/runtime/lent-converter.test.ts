import { MessageChannel } from "node:worker_threads";
import { expect, it, onTestFinished } from "vitest";
import { getConverter } from "../engine/hosts/converters/registry.ts";
import { analyze } from "../engine/run/library.ts";
import { borrowConverter, lendConverter } from "./lent-converter.ts";
import { connect } from "./rpc.ts";

it.each(["opaque", "faithful"])("gives the findings of `%s` across a channel, failures too", async (id) => {
  const channel = new MessageChannel();
  onTestFinished(() => channel.port1.close());
  const end = (port) => ({ post: (data) => port.postMessage(data), listen: (on) => port.on("message", on) });
  connect(end(channel.port1), lendConverter(getConverter(id)));
  const converter = borrowConverter(id, connect(end(channel.port2)));
  const tools = [{ type: "object" }, { $ref: "#/$defs/gone" }].map((a, index) => ({
    name: `tool${index}`,
    inputSchema: { type: "object", properties: { a } },
  }));
  const direct = await analyze({ tools }, { converter: id });
  expect(direct.findings).not.toEqual([]);
  expect(await analyze({ tools }, { converter })).toEqual(direct);
});
