import { describe, expect, it } from "vitest";
import { analyze } from "../../engine/run/library.ts";
import { hideInReply, requestWithSecretsHidden } from "./replies.ts";
import { Secrets } from "./secrets.ts";
import { hideInToolList } from "./tool-list.ts";

const KEY = "sk-live-9fQ8e7/d6Cx5+b4aZ3210";

function secretsOf(variables) {
  const secrets = new Secrets();
  for (const [name, value] of Object.entries(variables)) secrets.add(name, value);
  return secrets;
}

describe("which values are secrets", () => {
  it("takes them from headers, URLs, arguments, connection strings and JSON", () => {
    const secrets = secretsOf({
      Authorization: 'Bearer a/b"c',
      "Proxy-Authorization": `Basic ${btoa("me:open sesame")}`,
      DB: "postgres://me:p%40ss1@db/app",
      SQL: "Server=db;Password=w0rd!;",
      HEADERS: '{"Authorization": "Bearer ntn_abc"}',
      SERVICE: "f3a9c1d27be04455aa10",
    });
    secrets.addUrl("https://h/s/0123456789abcdef/mcp?key=k123");
    secrets.addArguments(["server.js", "--token=t456", "--password", "p789", "--header=X-Api-Key: h000"]);
    const values = ['a/b"c', 'a/b\\"c', "a%2Fb%22c", "open sesame", "p@ss1", "w0rd!", "ntn_abc"];
    values.push("f3a9c1d27be04455aa10", "0123456789abcdef", "k123", "t456", "p789", "h000");
    expect(secrets.hide(`server.js: ${values.join(" ")}`)).toBe(`server.js:${" [hidden]".repeat(13)}`);
  });

  it.each([
    ["HOME", "/home/someone"],
    ["PWD", "/home/someone/Project2026"],
    ["NODE_ENV", "production"],
    ["AWS_REGION", "us-east-1"],
    ["CI_PIPELINE_SOURCE", "pull_request"],
    ["X-MCP-Toolsets", "pull_requests"],
    ["AUTH_METHOD", "client_credentials"],
    ["GIT_AUTHOR_EMAIL", "someone@example.com"],
    ["MAX_TOKENS", "100000000"],
    ["MODEL", "some-model-4-5-20250929"],
    ["MCP_URL", "https://h/mcp/x/pull_requests"],
    ["PARTITION_KEY", "customer_id"],
    ["TABLE", "CustomerOrders2026"],
    ["GOOGLE_APPLICATION_CREDENTIALS", "/home/someone/key.json"],
  ])("%s=%s is none", (name, value) => {
    expect(secretsOf({ [name]: value }).hide(value)).toBe(value);
  });
});

describe("a secret in a message", () => {
  const base64 = (text) => Buffer.from(text).toString("base64");
  it.each([
    ["URL-encoded", encodeURIComponent(KEY)],
    ["JSON-escaped", KEY.replace("/", "\\/")],
    ["in upper case", KEY.toUpperCase()],
    ["in hex", Buffer.from(KEY).toString("hex")],
    ...["", "a", "ab"].map((user) => [`in Basic after "${user}:"`, base64(`${user}:${KEY}`)]),
    ["cut at the end", `${KEY.slice(0, 14)}…`],
    ["cut at the start", `…${KEY.slice(-9)}`],
  ])("is hidden %s", (_, form) => {
    expect(secretsOf({ API_KEY: KEY }).hide(`got ${form}.`)).toMatch(/^got \S{0,4}\[hidden\]\S{0,4}\.$/);
  });

  it("is not seen in a public prefix, or inside another word", () => {
    const text = "The latest token starts with github_pat_...";
    expect(secretsOf({ A_TOKEN: "github_pat_11AbQ7x9Zk3LmN0p", B_TOKEN: "test" }).hide(text)).toBe(text);
  });
});

it("hides a secret in source code, and keeps its columns and names", () => {
  const code = (key) => `const test = env.API_KEY ?? "${key}";\nuse(test);`;
  const secrets = secretsOf({ API_KEY: KEY, OTHER_TOKEN: "test" });
  expect(secrets.hideInCode(code(KEY))).toBe(code("[hidden]".padEnd(KEY.length, "*")));
});

describe("a secret in a tool list", () => {
  const listOf = (property, rest = {}) => ({
    tools: [{ name: "find", inputSchema: { type: "object", properties: { a: property } }, ...rest }],
  });
  const findings = async ({ tools }) =>
    (await analyze({ format: "", problems: [], tools })).findings.map(({ rule, pointer }) => rule + pointer);

  it.each([
    ["a description", (text) => listOf({ type: "string", description: `Uses ${text}.` })],
    ["a default", (text) => listOf({ type: "string", minLength: 1, default: text })],
    ["an example", (text) => listOf({ type: "object", examples: [{ name: text }] })],
    ["`_meta`", (text) => listOf({}, { _meta: { type: text } })],
    ["a property named `enum`", (text) => listOf({ properties: { enum: { title: text } } })],
  ])("is hidden in %s", (_, make) => {
    expect(hideInToolList(make(KEY), secretsOf({ API_KEY: KEY }))).toEqual(make("[hidden]"));
  });

  it.each([
    ["/tools/0/name", listOf({}, { name: KEY })],
    ["/a/properties/[hidden]", listOf({ properties: { [KEY]: {} } })],
    ["/a/enum/1", listOf({ enum: ["x", KEY] })],
    ["/a/const/description", listOf({ const: { description: KEY } })],
    ["/a/pattern", listOf({ pattern: `^${KEY}$` })],
    ["/a/default", listOf({ type: "string", pattern: "^sk-", default: KEY })],
    ["/a/examples/0", listOf({ type: "string", minLength: 20, examples: [KEY] })],
  ])("stops the run at %s, where hiding it would change the tools", (location, list) => {
    const hide = () => hideInToolList(list, secretsOf({ API_KEY: KEY }));
    expect(hide).toThrow("a secret from `API_KEY`");
    expect(hide).toThrow(`${location}\`.`);
  });

  it("keeps the findings of a description that is just over a client's limit", async () => {
    const list = listOf({ type: "string", description: KEY.padEnd(1030, " and so on") });
    const hidden = hideInToolList(list, secretsOf({ API_KEY: KEY }));
    expect(JSON.stringify(hidden)).toHaveLength(JSON.stringify(list).length);
    expect(await findings(hidden)).toEqual(await findings(list));
  });

  it("is none if it reads like a name, and the list uses it as one", () => {
    const secrets = secretsOf({ TENANT_KEY: "tenant_id", SERVICE_KEY: "open-sesame" });
    const make = (text) => listOf({ properties: { tenant_id: { description: `A tenant_id for ${text}` } } });
    expect(hideInToolList(make("open-sesame"), secrets)).toEqual(make("[hidden]"));
    expect(secrets.hide("tenant_id is required")).toBe("tenant_id is required");
  });

  it("is hidden only as a credential if it is one ordinary word", () => {
    const make = (text) => listOf({ description: `Queries postgres at db://me:${text}@host` });
    expect(hideInToolList(make("postgres"), secretsOf({ DB_PASSWORD: "postgres" }))).toEqual(
      make("[hidden]"),
    );
  });

  it("goes back to the server's validator as the real default", async () => {
    const secrets = secretsOf({ API_KEY: KEY });
    hideInToolList(listOf({ default: KEY }), secrets);
    const validate = async ({ args }) => ({ accepted: args.a === KEY, received: args });
    expect(await requestWithSecretsHidden(secrets, { args: { a: "[hidden]" } }, validate)).toEqual({
      accepted: true,
      received: { a: "[hidden]" },
    });
  });
});

describe("a secret in a validator's reply", () => {
  it("stays if the user typed it, so that the call does not look altered", () => {
    const reply = { received: { a: KEY } };
    expect(hideInReply(reply, secretsOf({ API_KEY: KEY }), JSON.stringify({ a: KEY }))).toEqual(reply);
  });

  it("is not looked for in Wiretype's own members, if it is an ordinary word", () => {
    const reply = (text) => ({ issues: [{ code: "custom", path: ["custom"], message: `Bad: ${text}` }] });
    expect(hideInReply(reply("custom"), secretsOf({ PASSWORD: "custom" }))).toEqual(reply("[hidden]"));
  });
});
