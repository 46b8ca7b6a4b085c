import { CatalogError } from "../types.ts";
import { type LocatedValue, positionOf, rootOf } from "./document.ts";
import { jsonDocuments } from "./json-documents.ts";

/** Parses the JSON inside a string, and returns any other value unchanged. All parts get the string's position. */
export function parseEmbedded(location: LocatedValue): LocatedValue {
  if (typeof location.value !== "string" || !/^\s*[[{"]/.test(location.value)) return location;
  const { documents, skippedError } = jsonDocuments(location.value, () => positionOf(location));
  const [document, another] = documents;
  if (another) throw new CatalogError("This string holds more than one JSON value.", positionOf(location));
  if (skippedError) throw skippedError;
  return document ? parseEmbedded(rootOf({ ...document, parent: location })) : location;
}
