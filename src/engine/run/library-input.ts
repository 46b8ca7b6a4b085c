/** Checks what the library's callers pass, so that a mistake is named and never comes back as a finding. */

import type { Catalog, Tool } from "../catalog/types.ts";
import { checkChoice, checkLeniency } from "../choices.ts";
import { clientIdProblem } from "../clients/ids.ts";
import { CONVERTER_IDS } from "../hosts/converters/ids.ts";
import { isObject, type JsonObject, pick, tryStringify } from "../json/value.ts";

const READ_IT = "pass its text or bytes through `readCatalog` first";

/** Validates a caller's catalog and returns a copy. A plain `tools/list` result is accepted too. */
export function checkedCatalog(catalog: Catalog): Catalog {
  const tools: unknown = catalog?.tools;
  if (!Array.isArray(tools)) throw new TypeError(`The catalog is no object with \`tools\`; ${READ_IT}.`);
  const index = tools.findIndex((tool) => typeof tool?.name !== "string" || !isObject(tool.inputSchema));
  if (index >= 0) {
    throw new TypeError(
      `\`tools[${index}]\` of the catalog lacks a \`name\` or an \`inputSchema\`; ${READ_IT}.`,
    );
  }
  for (const [index, tool] of tools.entries()) {
    for (const member of ["inputSchema", "outputSchema"]) {
      if (!holdsZod(tool[member])) continue;
      throw new TypeError(
        `\`tools[${index}].${member}\` is written in zod, but must be JSON Schema; pass the tools as your server lists them, or convert it with \`z.toJSONSchema\`.`,
      );
    }
  }
  const copied = catalog.tools.map(currentCopy);
  const listed =
    "resultType" in catalog ? copied.map((tool): Tool => ({ ...tool, isStateless: true })) : copied;
  return { ...catalog, tools: listed, problems: catalog.problems ?? [] };
}

const copies = new WeakMap<Tool, { text: string; copy: Tool }>();

/** Copies a tool anew whenever its content has changed, because the engine caches by object identity. */
function currentCopy(tool: Tool): Tool {
  const text = tryStringify(tool);
  if (text === undefined) return tool;
  const known = copies.get(tool);
  if (known?.text === text) return known.copy;
  const copy = withExtras(JSON.parse(text));
  copies.set(tool, { text, copy });
  return copy;
}

const MCP_MEMBERS = ["title", "icons", "annotations", "execution", "_meta"];

/** In a plain `tools/list` result, these members stand beside the name. Clients read them from `extras`. */
function withExtras(tool: Tool & JsonObject): Tool {
  const listed = MCP_MEMBERS.filter((member) => member in tool);
  return listed.length > 0 ? { ...tool, extras: { ...pick(tool, listed), ...tool.extras } } : tool;
}

/** True for a zod schema, or an object that has one as a member or under `properties`. */
function holdsZod(schema: unknown): boolean {
  if (!isObject(schema)) return false;
  const properties = isObject(schema.properties) ? Object.values(schema.properties) : [];
  return [schema, ...Object.values(schema), ...properties].some(
    (part) => isObject(part) && typeof part.safeParse === "function",
  );
}

/** Throws a `TypeError` for an invalid option. `clientKey` says whether the caller takes `client` or `clients`. */
export function checkSettings(options: unknown, clientKey: "client" | "clients"): void {
  if (!isObject(options)) throw new TypeError("The options must be an object.");
  const { converter, sdk, serverName, client, clients = [] } = options;
  const otherKey = clientKey === "client" ? "clients" : "client";
  if (options[otherKey] !== undefined) {
    throw new TypeError(`This function takes \`${clientKey}\`, not \`${otherKey}\`.`);
  }
  if (!Array.isArray(clients)) throw new TypeError("`clients` must be an array of client ids.");
  for (const [index, each] of clients.entries()) checkClient(`clients[${index}]`, each);
  checkClient("client", client);
  if (!(isObject(converter) && "host" in converter)) checkChoice("converter", converter, CONVERTER_IDS);
  checkChoice("sdk", sdk, [1, 2]);
  checkLeniency(options);
  if (serverName !== undefined && typeof serverName !== "string") {
    throw new TypeError("`serverName` must be a string.");
  }
}

function checkClient(name: string, value: unknown): void {
  if (value === undefined) return;
  const problem = clientIdProblem(typeof value === "string" ? value : "");
  if (problem) throw new TypeError(`\`${name}\` cannot be ${JSON.stringify(value)}. ${problem}`);
}
