/** The reference validator checks no `format`, but zod and pydantic enforce theirs, so a review must. */
import { fitsFormat } from "../../clients/ajv/formats.ts";
import { type Json, type JsonObject, omit } from "../../json/value.ts";
import { smallestValue } from "../../samples/build.ts";
import { nameOf, type ValuePosition, valueIn } from "../../samples/positions.ts";
import { everyVariantOf, type Variant, variantsOf } from "../../samples/variant.ts";
import { validateNode } from "../../schema/validator.ts";

/** zod 3 publishes these bare, and zod 4 with a `pattern` for the same check. */
const SPELLED_OUT: Json[] = ["email", "uuid", "date-time", "date", "time", "duration", "ipv4", "ipv6"];

/** The format that keeps a text out of every branch that would otherwise take it. */
export function missedFormat(variants: Variant[], value: Json): string | undefined {
  if (typeof value !== "string") return undefined;
  const missed = variants
    .filter((variant) => variant.mayAdmit(value))
    .map((variant) =>
      // Formats are read in many ways, so a schema's own pattern or list of values has the last word.
      variant.choices || variant.all("pattern").length > 0
        ? undefined
        : formatsOf(variant).find((format) => !fitsFormat(format, value)),
    );
  return missed.includes(undefined) ? undefined : missed[0];
}

/** True for a text that the sender's own format may have kept out, so that its rejection shows no change. */
export function isOffFormat(
  sender: ValuePosition,
  receiver: ValuePosition,
  value: Json | undefined,
): boolean {
  if (typeof value !== "string") return false;
  const own = variantsOf(sender.merged);
  const others = variantsOf(receiver.merged).filter(({ type, choices }) => type === "string" && !choices);
  if (others.length === 0) return false;
  if (missedFormat(own, value) !== undefined) return true;
  const missed = missedFormat(others, value);
  if (missed !== undefined && own.some((variant) => formatsOf(variant).includes(missed))) return true;
  const bare = own.filter((variant) => !variant.choices && variant.all("pattern").length === 0);
  const isSpelledOutBy = (variant: Variant, other: Variant): boolean =>
    formatsOf(variant).some((format) => SPELLED_OUT.includes(format) && formatsOf(other).includes(format)) &&
    other.admits(smallestValue(sender.merged, nameOf(sender), [variant]) ?? null) &&
    other.parts.every(({ schema }) => validateNode(omit(schema, "pattern"), value).valid !== false);
  return bare.some((variant) => others.some((other) => isSpelledOutBy(variant, other)));
}

/** False when another branch of a union, at this position or around it, takes the text after all. */
export function missesFormatThroughout(position: ValuePosition, whole: JsonObject | undefined): boolean {
  const text = valueIn(whole, position.path);
  const branchesAt = ({ holder, merged, path }: ValuePosition): Variant[] => {
    if (!holder) return everyVariantOf(merged);
    const around = valueIn(whole, holder.position.path) as Json;
    return branchesAt(holder.position)
      .filter((variant) => variant.mayAdmit(around))
      .filter(({ parts }) => parts.every(({ schema }) => validateNode(schema, around).valid !== false))
      .flatMap((variant) => everyVariantOf(variant.child(path.at(-1) as string | number)));
  };
  return typeof text === "string" && missedFormat(branchesAt(position), text) !== undefined;
}

export function formatsOf(variant: Variant): string[] {
  return variant.all("format").filter((format) => typeof format === "string");
}
