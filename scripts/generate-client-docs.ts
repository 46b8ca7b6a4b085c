// Rewrites the tables of docs/clients.md from the profiles: npx tsx scripts/generate-client-docs.ts
import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { CLIENT_DOCS, withCurrentTables } from "./client-docs.ts";

writeFileSync(CLIENT_DOCS, withCurrentTables(readFileSync(CLIENT_DOCS, "utf8")));
execSync("npx biome format --write docs/clients.md", { cwd: new URL("..", CLIENT_DOCS), stdio: "inherit" });
