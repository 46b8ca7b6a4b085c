import { build, type Plugin } from "vite";
import { serveBuiltSite } from "../../scripts/built-site.ts";

export default async function globalSetup() {
  await build({ configFile: "vite.node.config.ts", logLevel: "warn" });
  // The packages that the page and its workers really hold, for the test of the licence notices.
  const packages = new Set<string>();
  const recordPackages: Plugin = {
    name: "record-packages",
    generateBundle(_, bundle) {
      const ids = Object.values(bundle).flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
      for (const id of ids) packages.add(/.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(id)?.[1] ?? "");
    },
  };
  const site = await serveBuiltSite({
    plugins: [recordPackages],
    worker: { plugins: () => [recordPackages] },
  });
  process.env.WIRETYPE_PACKAGES = [...packages].filter(Boolean).join(" ");
  process.env.WIRETYPE_SITE = site.url;
  return site.close;
}
