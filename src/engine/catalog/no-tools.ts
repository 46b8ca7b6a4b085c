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
      : "not a JSON or YAML catalog";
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
