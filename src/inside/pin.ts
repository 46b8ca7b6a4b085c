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
  // The SDK makes an object of a raw shape, so the registration is given that.
  const isTop = holder.parent === undefined;
  const givers = isTop && registration ? [...holder.sites, registration] : holder.sites;
  const member = isTop ? `${part.schema}Schema` : undefined;
  const variable = sites[0] && open(sites[0]).variableAround(sites[0]);
  return (
    firstOf(sites, (site) => open(site).propertyAround(site, key)) ??
    firstOf(givers, (site) => open(site).propertyGiven(site, key, member)) ??
    firstOf([...givers, ...sites], (site) =>
      variable ? open(site).propertyHolding(variable, key) : undefined,
    )
  );
}

function firstOf(sites: CallSite[], find: (site: CallSite) => CallSite | undefined): CallSite | undefined {
  return sites.map(find).find(Boolean);
}
