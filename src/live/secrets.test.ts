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

it("leaves paths, everyday settings and, in a catalog, plain words", () => {
  const secrets = new Secrets();
  for (const [name, value] of Object.entries({
    HOME: "/home/someone",
    NODE_ENV: "production",
    API_KEY: "test",
    OTHER_KEY: "sk-12345678",
  }))
    secrets.add(name, value);
  expect(secrets.hide("/home/someone production test")).toBe("/home/someone production [hidden]");
  expect(secrets.hideInCatalog()("run_tests sk-12345678")).toBe("run_tests [hidden]");
});
