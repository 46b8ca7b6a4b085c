/**
 * The config and the registry of the bundled zod. They never write to the host's, but read from them, since a
 * user's own converter hands over schemas whose descriptions and messages are kept there.
 */
import type { core } from "zod";

type Registry = core.$ZodRegistry<core.GlobalMeta>;

const host = globalThis as { __zod_globalConfig?: core.$ZodConfig; __zod_globalRegistry?: Registry };

export const privateConfig: core.$ZodConfig = {};

for (const key of ["customError", "localeError"] as const) {
  let own: core.$ZodErrorMap | undefined;
  Object.defineProperty(privateConfig, key, {
    get: () => host.__zod_globalConfig?.[key] ?? own,
    set(errorMap: core.$ZodErrorMap | undefined) {
      own = errorMap;
    },
  });
}

/** `ownVersion` is the object that every schema of the bundled zod carries. */
export function readingHostMetadata(registry: Registry, ownVersion: object): Registry {
  const getOwn = registry.get.bind(registry);
  registry.get = (schema: core.$ZodType & { meta?: () => core.GlobalMeta | undefined }) => {
    if (schema._zod.version === ownVersion) return getOwn(schema);
    // Early versions of zod 4 have no global registry, and zod/mini has no `meta`.
    return schema.meta ? schema.meta() : host.__zod_globalRegistry?.get(schema);
  };
  return registry;
}
