/** The rules of the log reader. They are apart from it, because it is loaded only for a log. */
import { logOf } from "../rules/examples.ts";
import { defineRule } from "../rules/rule.ts";

const LOG = logOf({});
const started = (name: string): string => `{"id":0,"result":{"serverInfo":{"name":"${name}"}}}\n${LOG}\n`;
const changed = (log: string): string => log.replace("string", "number");

export const cutMessage = defineRule({
  id: "recorded/cut-message",
  cause: "unchecked",
  harm: "not-checked",
  title: "A message in the log is cut off",
  advice: "Delete that line, or record again with `wiretype record`, which logs whole messages.",
  examples: { flags: { text: `${LOG}\n{"jsonrpc":"2.0","id":3,"me` }, passes: { text: LOG } },
});

export const unknownServer = defineRule({
  id: "recorded/unknown-server",
  cause: "unchecked",
  harm: "not-checked",
  title: "The log does not show which server got a call",
  advice: "Record each server in a file of its own.",
  examples: {
    flags: { text: started("a") + changed(started("b")) },
    passes: { text: started("a") + changed(started("a")) },
  },
});

export const outdatedCalls = defineRule({
  id: "recorded/outdated-calls",
  cause: "unchecked",
  harm: "not-checked",
  title: "A tool has changed since its calls in the log",
  advice: "Use the tool again while recording.",
  examples: {
    flags: { text: started("a") + changed(started("a")).replace("tools/call", "ping") },
    passes: { text: started("a") + changed(started("a")) },
  },
});
