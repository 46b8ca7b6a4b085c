/** The steps by which clients tell a model in words what they take out of a schema. */
import { type JsonObject, omit } from "../../json/value.ts";

/** A copy with `text` after its description, and without the keywords that the text replaces. */
export function describe(
  node: JsonObject,
  text: string,
  separator: string,
  moved: string[] = [],
): JsonObject {
  const { description } = node;
  const lead = typeof description === "string" && description !== "" ? description + separator : "";
  const copy = omit(node, ...moved);
  copy.description = lead + text;
  return copy;
}
