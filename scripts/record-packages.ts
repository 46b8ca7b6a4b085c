import type { Plugin } from "vite";

/** Adds the name of each package that a build really bundles to `names`, for the tests of the licence notices. */
export function recordPackages(names: Set<string>): Plugin {
  return {
    name: "record-packages",
    generateBundle(_, bundle) {
      for (const id of Object.values(bundle).flatMap((file) =>
        file.type === "chunk" ? file.moduleIds : [],
      )) {
        const [, name] = /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(id) ?? [];
        if (name) names.add(name);
      }
    },
  };
}
