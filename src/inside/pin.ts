import { holderOf } from "../engine/hosts/observed/part-at.ts";
import type { CallSite, ToolInside, ZodPart } from "../engine/hosts/observed/types.ts";
import { SourceFile } from "./source-file.ts";

type Open = (site: CallSite) => SourceFile;

/**
 * The tools with one site for each registration and each property: where a reader would look for it. A stack
 * gives only the call that made a schema, which may be lines below its key, or in another file.
 */
export function pinTools(tools: ToolInside[], nameFile: (path: string) => string): ToolInside[] {
  const files = new Map<string, SourceFile>();
  const open: Open = ({ file }) => {
    const source = files.get(file) ?? new SourceFile(file);
    files.set(file, source);
    return source;
  };
  const named = (site: CallSite | undefined): CallSite[] =>
    site ? [{ ...site, file: nameFile(site.file) }] : [];
  return tools.map((tool) => {
    const registration = registrationOf(tool, open);
    const parts = tool.parts.map((part) => ({
      ...part,
      sites: named(propertyOf(tool, part, registration, open)),
    }));
    return { ...tool, parts, registration: named(registration) };
  });
}

/** A helper that registers many tools is passed over, for the call that names this one. */
function registrationOf({ name, registration }: ToolInside, open: Open): CallSite | undefined {
  return (
    registration.find((site) => open(site).passes(site, name)) ??
    registration.find(({ file }) => !file.includes("node_modules")) ??
    registration[0]
  );
}

function propertyOf(
  tool: ToolInside,
  part: ZodPart,
  registration: CallSite | undefined,
  open: Open,
): CallSite | undefined {
  const { key, sites } = part;
  const holder = holderOf(tool, part);
  if (key === undefined || !holder) return undefined;
  // A raw shape is made an object by the SDK, during the registration.
  const holders =
    holder.parent === undefined && registration ? [...holder.sites, registration] : holder.sites;
  const firstOf = (tried: CallSite[], find: (site: CallSite) => CallSite | undefined): CallSite | undefined =>
    tried.map(find).find(Boolean);
  return (
    firstOf(sites, (site) => open(site).propertyAround(site, key)) ??
    firstOf(holders, (site) => open(site).propertyIn(site, key)) ??
    firstOf([...holders, ...sites], (site) => open(site).propertyNaming(key))
  );
}
