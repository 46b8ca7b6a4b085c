// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is how such a file writes a variable.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { configuredServer } from "./config.ts";

const root = mkdtempSync(join(tmpdir(), "wiretype-config-"));
afterAll(() => rmSync(root, { recursive: true }));
afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

async function serverOf(file, config, name) {
  const path = join(root, file);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify(config));
  return configuredServer(path, name);
}

test("Claude Code's servers come from the current project, then the user's, then another project", async () => {
  const [shop, blog] = ["shop", "shop-blog"].map((name) => join(root, name));
  mkdirSync(shop, { recursive: true });
  const projects = {
    [shop]: { mcpServers: { db: { command: "shop-db" } } },
    [blog]: { mcpServers: { db: { command: "blog-db" }, posts: { command: "posts" } } },
    [root]: { mcpServers: {} },
  };
  const config = { mcpServers: { db: { command: "user-db" } }, projects };
  const cwd = vi.spyOn(process, "cwd").mockReturnValue(join(shop, "src"));
  expect(await serverOf(".claude.json", config)).toMatchObject({ command: "shop-db", cwd: shop });
  expect(await serverOf(".claude.json", config, "posts")).toMatchObject({ command: "posts" });
  cwd.mockReturnValue(root);
  expect(await serverOf(".claude.json", config)).toMatchObject({ command: "user-db", cwd: undefined });
  await expect(serverOf(".claude.json", { projects }, "db")).rejects.toThrow(/several projects/);
});

test.each([
  [".gemini/settings.json", "mcpServers", "$PLACE", "here"],
  [".mcp.json", "mcpServers", "$PLACE ${PLACE}", "$PLACE here"],
  ["app/.vscode/settings.json", "servers", "$PLACE", "$PLACE"],
  ["app/.vscode/mcp.json", "servers", "${workspaceFolderBasename} ${cwd}", `app ${join(root, "app")}`],
])("%s under %s expands %s as its client does", async (file, key, written, expanded) => {
  vi.stubEnv("PLACE", "here");
  expect((await serverOf(file, { [key]: { a: { command: "a", args: [written] } } })).args).toEqual([
    expanded,
  ]);
});
