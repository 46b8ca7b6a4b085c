import { isObject } from "../json/value.ts";
import { type LocatedValue, positionOf } from "./syntax/document.ts";
import { CatalogError } from "./types.ts";

const EXPECTED = "a `tools/list` result, a provider's tool list, one tool or one JSON Schema";

/** The error for a text without tools. It says what the text seems to be. */
export function noToolsError(text: string, roots: LocatedValue[]): CatalogError {
  for (const root of roots) {
    const cause = describeNonCatalog(root);
    if (cause) return new CatalogError(cause, positionOf(root));
  }
  const [first] = roots;
  if (first) return new CatalogError(`No tools were found here; expected ${EXPECTED}.`, positionOf(first));
  if (text.trim() === "") return new CatalogError(`The catalog is empty; expected ${EXPECTED}.`);
  const kind = text.includes("\0")
    ? "a binary or compressed file"
    : /^\s*</.test(text)
      ? "HTML or XML"
      : "not a catalog in JSON, YAML or TypeScript";
  return new CatalogError(`This is ${kind}; expected ${EXPECTED}.`, { line: 1, column: 1 });
}

function describeNonCatalog({ value }: LocatedValue): string | undefined {
  if (!isObject(value)) return undefined;
  if (isObject(value.error) && typeof value.error.message === "string") {
    return `This is an error response, not a tool list: \`${value.error.message.slice(0, 200)}\`.`;
  }
  if (isObject(value.mcpServers) || isObject(value.servers)) {
    return "This is a client's configuration, which holds no tools; check one of its servers with `wiretype check --config FILE --server NAME`.";
  }
  if (value.openapi || value.swagger)
    return "This is an OpenAPI document; give the tool list that your server makes from it.";
  return value.tools === undefined ? undefined : "The `tools` of this object is not an array.";
}

/** The start of what Python prints for a list of tools: as models, or as dicts. */
const PYTHON_START = /^\s*(?:```\w*\s+)?(?:[^\n{"]{0,300}Tool\(name='|\[?\{'\w+': )/;

export function rejectPython(text: string): void {
  const [start] = PYTHON_START.exec(text) ?? [];
  if (start === undefined) return;
  // A dump of a model has `None` for each member that the server leaves out.
  const line =
    start.endsWith("name='") || /'(?:meta|annotations|outputSchema)': None/.test(text)
      ? 'print(json.dumps([tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in tools]))'
      : "print(json.dumps(tools))";
  const message = `This is Python's notation, not JSON, which has double quotes. Print the tools as JSON: \`import json; ${line}\``;
  throw new CatalogError(message, { line: 1, column: 1 });
}
