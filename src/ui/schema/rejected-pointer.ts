import { joinPointer, valueAt } from "../../engine/json/pointer.ts";
import { isObject, type JsonObject } from "../../engine/json/value.ts";
import { isResult, type PayloadVerdict } from "../compute/results.ts";

/** The part of an output schema that rejected a result. For an extra key, that is `additionalProperties`. */
export function rejectedPointer(schema: JsonObject, verdict: PayloadVerdict | undefined): string | undefined {
  const firing = verdict && isResult(verdict) ? verdict.rejectedBy : null;
  if (firing?.schema !== "output") return undefined;
  const { pointer, path } = firing;
  const [node, key] = [valueAt(schema, pointer), path?.at(-1)];
  if (!isObject(node) || node.additionalProperties !== false || typeof key !== "string") return pointer;
  const isDeclared = isObject(node.properties) && Object.hasOwn(node.properties, key);
  return isDeclared ? pointer : joinPointer(pointer, "additionalProperties");
}
