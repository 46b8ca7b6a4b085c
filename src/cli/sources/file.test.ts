import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repositoryPaths } from "./file.ts";

test("the repository's root is searched for once, not for each path", () => {
  const root = mkdtempSync(join(tmpdir(), "wiretype-"));
  mkdirSync(join(root, ".git"));
  const fromRoot = repositoryPaths(join(root, "server"));
  rmSync(root, { recursive: true });
  expect(fromRoot(join(root, "server", "tools.json"))).toBe("server/tools.json");
});
