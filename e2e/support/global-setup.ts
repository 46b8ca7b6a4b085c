import { build } from "vite";
import { serveBuiltSite } from "../../scripts/built-site.ts";

export default async function globalSetup() {
  await build({ configFile: "vite.node.config.ts", logLevel: "warn" });
  const site = await serveBuiltSite();
  process.env.WIRETYPE_SITE = site.url;
  return site.close;
}
