import { CatalogError } from "../types.ts";
import { type Place, positionOf, rootOf } from "./document.ts";
import { jsonDocuments } from "./json-documents.ts";

/** The JSON that a string holds, or else the place itself. All of it has the position of the string. */
export function unquoted(place: Place): Place {
  if (typeof place.value !== "string" || !/^\s*[[{"]/.test(place.value)) return place;
  const { documents, passedOver } = jsonDocuments(place.value, () => positionOf(place));
  const [document, another] = documents;
  if (another) throw new CatalogError("This string holds more than one JSON value.", positionOf(place));
  if (passedOver) throw passedOver;
  return document ? unquoted(rootOf({ ...document, holder: place })) : place;
}
