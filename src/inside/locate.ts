import { parentOf } from "../engine/hosts/observed/part-at.ts";
import type { CallSite, ToolInside, ZodPart } from "../engine/hosts/observed/types.ts";
import { ServerCode } from "./server-code.ts";

/**
 * Reduces the sites of each registration and property to one: where it is written. A stack gives only the call
 * that created a schema, which may be lines below its key, or in another file.
 */
export function locateTools(tools: ToolInside[], displayPath: (path: string) => string): ToolInside[] {
  const code = new ServerCode();
  const listOf = (site: CallSite | undefined): CallSite[] =>
    site ? [{ ...site, file: displayPath(site.file) }] : [];
  return tools.map((tool) => {
    // Prefer the call that has the tool's name, to skip a helper that registers many tools.
    const registration =
      tool.registration.find((site) => code.hasArgument(site, tool.name)) ??
      tool.registration.find(({ file }) => !displayPath(file).includes("node_modules")) ??
      tool.registration[0];
    const siteOf = (part: ZodPart): CallSite | undefined => {
      const { key, sites } = part;
      const parent = parentOf(tool, part);
      // Here the registration is the input's root, so the output's root needs a site of its own.
      if (!parent && tool.isAssumed && part.schema === "output") return sites[0];
      if (key === undefined || !parent) return undefined;
      // The SDK itself wraps a raw shape in an object, so top-level keys may be written in the registration.
      const isTopLevel = parent.parent === undefined;
      const parentSites = isTopLevel && registration ? [...parent.sites, registration] : parent.sites;
      const member = isTopLevel ? `${part.schema}Schema` : undefined;
      const variable = sites[0] && code.variableAround(sites[0]);
      return (
        sites.map((site) => code.propertyAround(site, key)).find(Boolean) ??
        parentSites.map((site) => code.propertyInArguments(site, key, member)).find(Boolean) ??
        [...parentSites, ...sites].map((site) => code.propertyWithValue(site, key, variable)).find(Boolean)
      );
    };
    const parts = tool.parts.map((part) => ({ ...part, sites: listOf(siteOf(part)) }));
    // A server that lists its tools by itself has no registration, so its site is that of the root schema, or of a faulty conversion.
    const isAtSchema = tool.isAssumed && !tool.misuse && !tool.failure;
    const named = isAtSchema && registration ? code.nameProperty(registration, tool.name) : undefined;
    return { ...tool, parts, registration: listOf(named ?? registration) };
  });
}
