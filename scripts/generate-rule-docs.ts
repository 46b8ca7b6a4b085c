// npm run docs:rules
import { execSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { DOCS, generatedPages } from "./rule-docs.ts";

const pages = await generatedPages();
for (const [path, text] of pages) writeFileSync(new URL(path, DOCS), text);
execSync(`npx biome format --write ${pages.map(([path]) => path).join(" ")}`, {
  cwd: DOCS,
  stdio: "inherit",
});
