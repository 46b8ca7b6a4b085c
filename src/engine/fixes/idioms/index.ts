import { CAUSES } from "../../causes/index.ts";
import type { Generator } from "../../causes/types.ts";
import type { VerifiedFix } from "../../findings/advice.ts";
import type { Finding } from "../../findings/types.ts";
import { valueAt } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject, jsonEqual, omit } from "../../json/value.ts";
import { nearestProperty } from "../../schema/steps.ts";
import { requiredOf } from "../../schema/walk.ts";
import { applyEdits } from "../edits.ts";
import { type Printed, printAnnotation } from "./pydantic.ts";
import { printZod } from "./zod.ts";

const MAX_CODE_LENGTH = 240;
/** The pointer of a property whose name is an identifier: the object, and that name. */
const PROPERTY = /^(.*)\/properties\/([A-Za-z_]\w*)$/;

export const combinedKey = ({ safety, pointer }: VerifiedFix): string => safety + nearestProperty(pointer);

/**
 * Adds what to write in the library that made the input schema `root`: the fix as code, or else the cause's idiom.
 * `combined` has the final schema of each property that has several fixes, by `combinedKey`.
 */
export function withIdiom(
  finding: Finding,
  generator: Generator,
  root: JsonObject,
  combined: Map<string, Json | undefined>,
): Finding {
  const { schema, cause, fix } = finding;
  const pointer = nearestProperty(fix?.pointer ?? "");
  const after = fix && combined.get(combinedKey(fix));
  const printed = fix?.target === "input" && printFix(generator, root, after ? { pointer, after } : fix);
  const advice = schema === "input" ? CAUSES[cause].idioms?.[generator] : undefined;
  const others = after && !jsonEqual(after, fix?.after) && { hasOtherFixes: true as const };
  if (printed) return { ...finding, idiom: { generator, ...printed, ...others } };
  return advice ? { ...finding, idiom: { generator, advice } } : finding;
}

/** The declaration of the nearest property once the fix is made. */
function printFix(
  generator: Generator,
  root: JsonObject,
  fix: Pick<VerifiedFix, "pointer" | "after">,
): Printed | undefined {
  const [property = "", parent = "", name = ""] = PROPERTY.exec(nearestProperty(fix.pointer)) ?? [];
  const before = property && valueAt(root, property);
  if (!isObject(before) || !isObject(fix.after)) return undefined;
  const whole = applyEdits(before, [{ pointer: fix.pointer.slice(property.length), node: fix.after }]);
  // `WithJsonSchema` can add a description, but the author's own would replace it.
  const after = generator === "pydantic" && !before.description ? whole : omit(whole, "description");
  const isOptional = !requiredOf(valueAt(root, parent)).includes(name);
  const python = generator === "pydantic" ? printAnnotation(before, after, isOptional) : undefined;
  const type = generator === "zod" ? printZod(after, isOptional) : python?.code;
  if (!type || type.length > MAX_CODE_LENGTH || type.includes("`")) return undefined;
  const keepsDescription = after === whole || whole.description === before.description;
  return keepsDescription ? { ...python, code: `${name}: ${type}` } : undefined;
}
