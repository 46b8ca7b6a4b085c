// Rewrites docs/clients/ and the routes of docs/clients.md from the stages: npm run docs:clients
import { execSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { CLIENT_DOCS, clientPages } from "./client-docs.ts";

mkdirSync(new URL("clients/", CLIENT_DOCS), { recursive: true });
for (const [file, text] of await clientPages(readFileSync(CLIENT_DOCS, "utf8"))) writeFileSync(file, text);
execSync("npx biome format --write clients.md clients", { cwd: new URL(".", CLIENT_DOCS), stdio: "inherit" });
