import { expect, it } from "vitest";
import { Secrets } from "./secrets.ts";

it("hides a secret, its parts and its escaped forms", () => {
  const secrets = new Secrets();
  secrets.add("Authorization", 'Bearer a/b"c');
  secrets.add("DB", "postgres://me:p%40ss1@db/app");
  secrets.addUrl("https://h/s/0123456789abcdef/mcp?key=k123");
  secrets.addArguments(["server.js", "--token=t456", "--password", "p789"]);
  const text = 'a/b"c a/b\\"c a%2Fb%22c p@ss1 0123456789abcdef k123 t456 p789';
  expect(secrets.hide(`server.js: ${text}`)).toBe(`server.js: ${text.replace(/\S+/g, "[hidden]")}`);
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
])("takes %s=%s for no secret", (name, value) => {
  const secrets = new Secrets();
  secrets.add(name, value);
  expect([secrets.hide(value), secrets.foundIn(value)]).toEqual([value, []]);
});

it("finds in a list what a name or a shape gives away, but no stand-in", () => {
  const secrets = new Secrets();
  const given = {
    API_KEY: "test",
    otherKey: "sk-12345678",
    SERVICE: "f3a9c1d27be04455aa10",
    UNUSED_TOKEN: "t-87654321",
  };
  for (const [name, value] of Object.entries(given)) secrets.add(name, value);
  expect(secrets.foundIn("run_tests sk-12345678 f3a9c1d27be04455aa10")).toEqual([
    given.otherKey,
    given.SERVICE,
  ]);
  expect(secrets.hide("test f3a9c1d27be0…")).toBe("[hidden] [hidden]");
});
