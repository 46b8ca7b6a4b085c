import { joinPointer, valueAt } from "../../engine/json/pointer.ts";
import { isObject, type JsonObject } from "../../engine/json/value.ts";
import { isResult, type PayloadVerdict } from "../compute/results.ts";

/** The part of an output schema over which a result was rejected. For an extra key, the keyword that closes its object. */
export function rejectingPlace(schema: JsonObject, followed: PayloadVerdict | undefined): string | undefined {
  const firing = followed && isResult(followed) ? followed.rejectedBy : null;
  if (firing?.schema !== "output") return undefined;
  const { pointer, path } = firing;
  const [node, key] = [valueAt(schema, pointer), path?.at(-1)];
  if (!isObject(node) || node.additionalProperties !== false || typeof key !== "string") return pointer;
  const isDeclared = isObject(node.properties) && Object.hasOwn(node.properties, key);
  return isDeclared ? pointer : joinPointer(pointer, "additionalProperties");
}
