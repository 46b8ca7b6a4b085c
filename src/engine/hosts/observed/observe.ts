import { messageOf } from "../../errors.ts";
import { isObject, type JsonObject, toJson } from "../../json/value.ts";
import { addParts } from "./parts.ts";
import { listServerTools, type McpServerInternals, type RegisteredTool, sdkOf } from "./sdk-internals.ts";
import { type CallSitesOf, type Observation, type ToolInside, UNLISTED, type ZodPart } from "./types.ts";

type Listing = Pick<Observation, "listed"> & { failures: Map<string, ToolInside["failure"]> };

/** What a real `McpServer` publishes, and the zod behind it. `sitesOf` is called with schemas and registered tools. */
export async function observeServer(
  server: McpServerInternals,
  sitesOf: CallSitesOf = () => [],
): Promise<Observation> {
  const { listed, failures }: Listing = await listAsJson(server).then(
    (whole) => ({ listed: whole, failures: new Map() }),
    (error) => listOneByOne(server, error),
  );
  const published = new Map(listed.map((tool) => [tool.name, tool]));
  const tools = enabledTools(server).map(([name, tool]): ToolInside => {
    const { conversion, failure = failures.get(name) } = tool;
    const parts: ZodPart[] = [];
    for (const schema of ["input", "output"] as const) {
      const json = published.get(name)?.[`${schema}Schema`] ?? null;
      addParts(parts, tool[`${schema}Schema`], schema, json, sitesOf);
    }
    const { publishesOutput, misuse } = conversion ?? {};
    // Where the converter's call is at fault, that is the line to show, unless it is a framework's.
    const atFault = conversion && (misuse || failure) ? sitesOf(conversion) : [];
    const registration = conversion ? [...atFault, ...(parts[0]?.sites ?? [])] : sitesOf(tool);
    const { isAssumed } = server;
    return { name, sdk: sdkOf(server), isAssumed, publishesOutput, misuse, parts, failure, registration };
  });
  return { listed, tools };
}

function enabledTools(server: McpServerInternals): [string, RegisteredTool][] {
  return Object.entries(server._registeredTools).filter(([, { enabled }]) => enabled !== false);
}

async function listAsJson(server: McpServerInternals): Promise<JsonObject[]> {
  return toJson(await listServerTools(server)) as JsonObject[];
}

/** Finds which schemas make `tools/list` fail, since the SDK's error names no tool. Lists each tool alone. */
async function listOneByOne(server: McpServerInternals, wholeError: unknown): Promise<Listing> {
  const all = server._registeredTools;
  const listing: Listing = { listed: [], failures: new Map() };
  const listAlone = (name: string, tool: RegisteredTool): Promise<JsonObject[]> => {
    server._registeredTools = { [name]: tool };
    return listAsJson(server);
  };
  try {
    for (const [name, tool] of enabledTools(server)) {
      const retryWithout = (schema: ZodPart["schema"], rest: RegisteredTool) => (error: unknown) => {
        listing.failures.set(name, { schema, message: messageOf(error) });
        return listAlone(name, rest);
      };
      // Not a spread, which would run the getter that converts the output schema.
      const overriding = (schemas: RegisteredTool): RegisteredTool =>
        Object.assign(Object.create(tool), schemas);
      const listed = await listAlone(name, tool)
        .catch(retryWithout("output", overriding({ outputSchema: undefined })))
        .catch(retryWithout("input", overriding({ outputSchema: undefined, inputSchema: undefined })));
      for (const each of listing.failures.has(name) ? listed : [])
        each._meta = { ...(isObject(each._meta) && each._meta), [UNLISTED]: true };
      listing.listed.push(...listed);
    }
  } finally {
    server._registeredTools = all;
  }
  if (listing.failures.size === 0) throw wholeError;
  return listing;
}
