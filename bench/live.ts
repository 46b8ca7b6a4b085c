import { join } from "node:path";
import { ROOT, wallTime, withBuiltCli, writeBeside } from "./built-cli.ts";
import { type Measurement, median } from "./measurement.ts";

const SERVER = [
  process.execPath,
  join(ROOT, "node_modules/@modelcontextprotocol/server-everything/dist/index.js"),
  "stdio",
];
const ROUNDS = 9;

const BARE_CLIENT = `import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
const [command, ...args] = process.argv.slice(2);
const client = new Client({ name: "bare", version: "1" });
await client.connect(new StdioClientTransport({ command, args, stderr: "ignore" }));
console.log((await client.listTools()).tools.length);
await client.close();
`;

export async function run(): Promise<Measurement[]> {
  const rounds = await withBuiltCli(() => {
    writeBeside("bare.js", BARE_CLIENT);
    // In turns, so that a busy moment of the machine falls on both.
    return Array.from({ length: ROUNDS }, () => ({
      bare: wallTime("bare.js", ...SERVER),
      check: wallTime("cli.js", "check", "--fail-on", "never", "--", ...SERVER),
      inside: wallTime("cli.js", "check", "--inside", "--fail-on", "never", "--", ...SERVER),
    }));
  });
  const bare = median(rounds.map((round) => round.bare));
  const check = median(rounds.map((round) => round.check));
  const inside = median(rounds.map((round) => round.inside));
  const detail = `${Math.round(check)} ms against ${Math.round(bare)} ms, medians of ${ROUNDS}`;
  return [
    {
      name: "check of server-everything / a bare SDK client that lists it",
      value: check / bare,
      unit: "ratio",
      target: 1.5,
      detail,
    },
    {
      name: "check --inside of server-everything / its check from outside",
      value: inside / check,
      unit: "ratio",
      target: 2,
      detail: `${Math.round(inside)} ms against ${Math.round(check)} ms, medians of ${ROUNDS}`,
    },
  ];
}
