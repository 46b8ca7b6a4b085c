/** What changed for those who call a tool. */

import { isGenerated } from "../../catalog/snapshot.ts";
import { fitsFormat } from "../../clients/ajv/formats.ts";
import { isObject, type Json, type JsonObject, jsonEqual } from "../../json/value.ts";
import { optionalArg, releases, STRING, tool } from "../../rules/examples.ts";
import { defineRule } from "../../rules/rule.ts";
import { accepts } from "../../samples/build.ts";
import { EXTRA_KEY } from "../../samples/edges.ts";
import type { PositionIndex } from "../../samples/position-index.ts";
import type { ValuePosition } from "../../samples/positions.ts";
import { type Variant, variantsOf } from "../../samples/variant.ts";
import { keywordValues } from "../../schema/merge/members.ts";
import { acceptsNothing } from "../../schema/merge/merger.ts";
import { LENIENT, validateNode } from "../../schema/validator.ts";
import { code, shorten } from "../../text.ts";
import { subject } from "../wording.ts";
import { callBroken } from "./calls.ts";
import { type ChangeLog, type Deprecation, locationOf } from "./change-log.ts";
import { type Gap, isOversized } from "./gaps.ts";
import { compareSchemas, type Undecided } from "./narrowings.ts";
import type { PositionPair } from "./pairing.ts";
import { formatsOf, violatedFormat } from "./strings.ts";

const OTHER_KEYS_KEYWORDS = ["additionalProperties", "patternProperties", "unevaluatedProperties"];

const argumentRemoved = defineRule({
  id: "review/argument-removed",
  cause: "breaking-change",
  harm: "call-broken",
  title: "An argument is gone, and a call with it gets no error",
  advice: "Keep the old argument, marked `deprecated`, or announce the change to the tool's callers.",
  examples: releases(optionalArg(STRING), tool(), optionalArg({ ...STRING, deprecated: true })),
});

/** Logs the changes to a tool's arguments. Returns those that it could not show to be breaking or harmless. */
export async function reviewArguments(
  log: ChangeLog,
  before: PositionIndex,
  after: PositionIndex,
): Promise<Undecided[]> {
  const { gaps: lost, pairs, undecided } = await compareSchemas(before, after);
  const { gaps: gained } = await compareSchemas(after, before);
  const renames = renamedKeys(lost, gained);
  const newNames = [...renames.values()].map(({ merged }) => merged);

  for (const gap of lost) {
    const name = subject(gap.sender.path);
    const details = { ...locationOf("input", gap.sender), witness: exampleOf(gap.sender, gap.witness) };
    log.brokenPaths.push([...gap.sender.path, ...(gap.kind === "other-keys-rejected" ? [EXTRA_KEY] : [])]);
    if (gap.kind === "other-keys-rejected") {
      // Valid, but not a call that a model would write.
      const predicate = "now rejects keys that it does not list";
      log.report(callBroken, name, predicate, { ...details, severity: "warning" });
    } else if (gap.kind === "value-rejected") {
      log.report(callBroken, name, `no longer accepts ${showValue(gap.value)}${reasonFor(gap)}`, details);
    } else if (gap.kind === "key-required") {
      if (newNames.includes(gap.receiver.merged)) continue;
      const change = gap.isListed ? "is now required" : "is new and required";
      log.report(callBroken, name, `${change}, so a call without it is rejected`, details);
    } else {
      const renamed = renames.get(gap);
      const change = renamed ? `seems renamed to ${subject(renamed.path.slice(-1))}` : "is gone";
      if (acceptsNothing(gap.receiver.merged) || (renamed && isRequired(renamed))) {
        log.report(callBroken, name, `${change}, and a call that has it is rejected`, details);
      } else {
        log.report(argumentRemoved, name, `${change}, and a call that has it gets no error`, details);
      }
    }
  }

  for (const gap of gained) {
    const [name, location] = [subject(gap.sender.path), locationOf("input", gap.sender)];
    if (gap.kind === "key-unknown") log.newPaths.push(gap.sender.path);
    if (gap.kind === "value-rejected")
      log.minor(`${name} now also accepts ${showValue(gap.value)}`, location);
    else if (gap.kind === "other-keys-rejected")
      log.patch(`${name} now accepts keys that it does not list`, location);
    else if (gap.kind === "key-required") {
      if (gap.isListed) log.minor(`${name} is no longer required`, location);
    } else if (!isRequired(gap.sender) && !newNames.includes(gap.sender.merged)) {
      log.minor(`${name} is new and optional`, location);
    }
  }
  for (const pair of pairs) {
    reviewOtherKeys(log, pair);
    reviewDefault(log, pair);
    reviewAnnotations(log, "input", pair);
  }
  return undecided;
}

/** A whole call or result, unless the schema that it was written for rejects it. */
export function exampleOf({ merged }: ValuePosition, witness: JsonObject | undefined): JsonObject | null {
  return witness && accepts(merged.merger.root, witness, LENIENT) ? witness : null;
}

/** Detects renames: pairs a removed key with the only new sibling of the same types (and description, if needed). */
export function renamedKeys(lost: Gap[], gained: Gap[]): Map<Gap, ValuePosition> {
  const [gone = [], added = []] = [lost, gained].map((gaps) =>
    gaps.filter(({ kind }) => kind === "key-unknown"),
  );
  const typesOf = ({ sender }: Gap): string =>
    sender.variants
      .map(({ type }) => type)
      .sort()
      .join();
  const renames = new Map<Gap, ValuePosition>();
  for (const gap of gone) {
    const isSibling = ({ parent }: ValuePosition): boolean => parent?.variant === gap.sender.parent?.variant;
    const sameType = added.filter((other) => isSibling(other.receiver) && typesOf(other) === typesOf(gap));
    const isAlone =
      gone.filter((other) => isSibling(other.sender) && typesOf(other) === typesOf(gap)).length === 1;
    const description = annotationOf(gap.sender, "description");
    const described = sameType.filter(({ sender }) => annotationOf(sender, "description") === description);
    const [renamed, ...otherMatches] =
      description && described.length > 0 ? described : isAlone ? sameType : [];
    if (renamed && otherMatches.length === 0) renames.set(gap, renamed.sender);
  }
  return renames;
}

function isRequired({ parent, path }: ValuePosition): boolean {
  return Boolean(parent?.variant.required.includes(path.at(-1) as string));
}

/** Reports an object that lost its `additionalProperties` schema: in zod 4, it then strips unknown keys. */
function reviewOtherKeys(log: ChangeLog, { sender, receiver }: PositionPair): void {
  const [was, is] = [sender, receiver].map(({ merged }) => {
    const objects = variantsOf(merged).filter(({ type }) => type === "object");
    return objects.length === 1 ? objects[0] : undefined;
  });
  // zod writes a schema here. For other generators, `true` and no keyword mean the same.
  if (!was?.all("additionalProperties").some(isObject) || acceptsNothing(was.child(EXTRA_KEY))) return;
  if (!is?.has("properties") || OTHER_KEYS_KEYWORDS.some((keyword) => is.has(keyword))) return;
  const name = subject(sender.path);
  const location = locationOf("input", sender);
  const isTyped = variantsOf(was.child(EXTRA_KEY)).some(({ isUntyped }) => !isUntyped);
  if (was.keys.length === 0 && (isTyped || was.has("propertyNames"))) {
    const predicate = "is no longer a map, and a call with keys of its own gets no error";
    log.report(argumentRemoved, name, predicate, location);
  } else {
    const predicate =
      "no longer says that it accepts keys that it does not list, so the server may drop them";
    log.report(argumentRemoved, name, predicate, { ...location, severity: "warning" });
  }
}

const defaultChanged = defineRule({
  id: "review/default-changed",
  cause: "changed-behaviour",
  harm: "call-broken",
  severity: "warning",
  title: "A default has changed",
  advice: "Keep the old default, or announce the change to the tool's callers.",
  examples: releases(
    optionalArg({ default: 10 }),
    optionalArg({ default: 20 }),
    optionalArg({ default: 10, title: "Limit" }),
  ),
});

function reviewDefault(log: ChangeLog, { sender, receiver }: PositionPair): void {
  const [was, is] = [annotationOf(sender, "default"), annotationOf(receiver, "default")];
  if (jsonEqual(was, is) || isRequired(sender) || isRequired(receiver)) return;
  const [name, location] = [subject(sender.path), locationOf("input", sender)];
  if (was === undefined && is !== undefined) {
    log.patch(`${name} now states its default, ${quote(is)}`, location);
  } else if (was === null && is === undefined) {
    // A default of null says only that the argument may be left out.
    log.patch(`${name} no longer has \`null\` as its default`, location);
  } else if (isGenerated(was) && isGenerated(is)) {
    log.patch(`the default of ${name} seems to be generated for each list`, location);
  } else if (was !== undefined) {
    const predicate =
      is === undefined
        ? `no longer defaults to ${quote(was)}`
        : `now defaults to ${quote(is)}, not ${quote(was)}`;
    const witness = exampleOf(sender, sender.callWith(undefined));
    log.report(defaultChanged, name, predicate, { ...location, witness });
  }
}

export function reviewAnnotations(log: ChangeLog, schema: "input" | "output", pair: PositionPair): void {
  const name = subject(pair.sender.path) + (schema === "output" ? " of the result" : "");
  const location = locationOf(schema, pair.receiver);
  const [was, is] = [annotationOf(pair.sender, "description"), annotationOf(pair.receiver, "description")];
  if (was !== is) log.describe(name, was, is, location);
  log.deprecate(name, deprecationOf(pair.sender), deprecationOf(pair.receiver), location);
}

/** Generators put the mark of a nullable value on either the union or its other branch. */
function deprecationOf({ merged }: ValuePosition): Deprecation {
  const variants = variantsOf(merged).filter(({ type }) => type !== "null");
  const marked = variants.filter((variant) => variant.all("deprecated").includes(true));
  if (marked.length === 0) return undefined;
  return marked.length === variants.length ? "deprecated" : "partly deprecated";
}

/** Generators move annotations between a union and its branches, so both are searched. */
function annotationOf({ merged }: ValuePosition, keyword: string): Json | undefined {
  return [merged, ...variantsOf(merged)].flatMap((each) => keywordValues(each, keyword))[0];
}

/** Why the value is now rejected, in the validator's words. */
function reasonFor({ receiver, value }: Gap & { value: Json }): string {
  // For a union the validator says only that no branch matches, so validate against the one branch of this type.
  const [only, ...others] = receiver.variants.filter((variant) => variant.hasTypeOf(value));
  const format = violatedFormat(receiver.variants, value) ?? formatBehindPattern(only, value);
  if (format !== undefined) return `: it must have the format ${code(format)}`;
  const subschemas = only && others.length === 0 ? only.parts.toReversed() : receiver.merged.sources;
  const [issue] = subschemas.flatMap(({ schema }) => validateNode(schema, value).issues);
  if (!issue) return "";
  return `: ${issue.path.length === 0 ? "it" : `its ${subject(issue.path)}`} ${issue.message}`;
}

/** A format's name is clearer in a message than the pattern for it. */
function formatBehindPattern(variant: Variant | undefined, value: Json): string | undefined {
  if (!variant?.has("pattern") || typeof value !== "string") return undefined;
  return formatsOf(variant).find((format) => !fitsFormat(format, value));
}

export function showValue(value: Json): string {
  if (!isOversized(value)) return quote(value);
  return typeof value === "string"
    ? `a string of ${value.length} characters`
    : `an array of ${value.length} items`;
}

const MAX_QUOTED_LENGTH = 48;

function quote(value: Json): string {
  return code(shorten(JSON.stringify(value), MAX_QUOTED_LENGTH));
}
