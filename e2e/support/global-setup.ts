import { build } from "vite";
import { serveBuiltSite } from "../../scripts/built-site.ts";
import { recordPackages } from "../../scripts/record-packages.ts";

export default async function globalSetup() {
  await build({ configFile: "vite.node.config.ts", logLevel: "warn" });
  const packages = new Set<string>();
  const plugins = [recordPackages(packages)];
  const site = await serveBuiltSite({ plugins, worker: { plugins: () => plugins } });
  process.env.WIRETYPE_PACKAGES = [...packages].join(" ");
  process.env.WIRETYPE_SITE = site.url;
  return site.close;
}
