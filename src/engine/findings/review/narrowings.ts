/**
 * Makes a review complete. `findGaps` finds the common changes, but it may miss some. The diff lists every
 * change that may narrow a schema, so each of those must have a gap, get an example here, or be reported as undecided.
 */
import type { StringInclusion } from "../../diff/comparison.ts";
import { ANY_KEY } from "../../diff/containers.ts";
import { findNarrowings, type LocatedChange } from "../../diff/index.ts";
import type { Path } from "../../json/pointer.ts";
import type { Json } from "../../json/value.ts";
import { arg, releases, STRING } from "../../rules/examples.ts";
import { defineRule } from "../../rules/rule.ts";
import { accepts } from "../../samples/build.ts";
import type { PositionIndex } from "../../samples/position-index.ts";
import type { ValuePosition } from "../../samples/positions.ts";
import { validateNode } from "../../schema/validator.ts";
import { code } from "../../text.ts";
import type { Finding } from "../types.ts";
import { subject } from "../wording.ts";
import { allCandidates } from "./candidates.ts";
import { type ChangeLog, locationOf } from "./change-log.ts";
import { findGaps, type Gap, type GapSearch, valueGap } from "./gaps.ts";
import type { PositionPair } from "./pairing.ts";
import { isStringSubset, stringSearchFor, violatesOwnFormat } from "./strings.ts";

/** A change that is neither shown to be harmless, nor has an example. */
export interface Undecided extends Pick<LocatedChange, "path" | "keyword"> {
  pair: PositionPair;
}

const undecidedRule = defineRule({
  id: "review/undecided",
  cause: "unchecked",
  harm: "not-checked",
  title: "A change could not be shown to be breaking or harmless",
  advice:
    "Compare the two schemas at this location yourself. If the change is safe, run this review with `--rule review/undecided=off`.",
  examples: releases(
    arg({ ...STRING, pattern: "^(a+)b\\1$" }),
    arg({ ...STRING, pattern: "^(a+)[b]\\1$" }),
    arg(STRING),
  ),
});

export function reportUndecided(
  log: ChangeLog,
  schema: Finding["schema"],
  { path, keyword, pair }: Undecided,
): void {
  const isInput = schema === "input";
  const name = subject(path) + (isInput ? "" : " of the result");
  const question = isInput ? "still accepts every value that it did" : "can now hold other values";
  const predicate = `changed${keyword ? ` in ${code(keyword)}` : ""}, and Wiretype could not decide whether it ${question}`;
  log.report(undecidedRule, name, predicate, locationOf(schema, isInput ? pair.sender : pair.receiver));
}

/** How many values are tried for one change. */
const MAX_CANDIDATES = 2000;

/** Every way in which `receiver` may reject a value that was written for `sender`. */
export async function compareSchemas(
  sender: PositionIndex,
  receiver: PositionIndex,
): Promise<GapSearch & { undecided: Undecided[] }> {
  const strings = await stringSearchFor(sender.schema, receiver.schema);
  const { gaps, pairs } = findGaps({ sender: sender.root, receiver: receiver.root, strings });
  const undecided = new Map<string, Undecided>();
  // One position often has many changes, and the search for an example is the same for all of them.
  const searched = new Map<string, Gap | undefined>();
  const searchAt = (positions: PositionPair): Gap | undefined => {
    const pair = commonAncestor(positions);
    const key = `${pair.sender.merged.id} ${pair.receiver.merged.id}`;
    if (!searched.has(key)) searched.set(key, findExample(pair, gaps));
    return searched.get(key);
  };
  const isSubset: StringInclusion = (inner, outer) => isStringSubset(inner, outer, strings);
  for (const change of findNarrowings(sender.schema, receiver.schema, isSubset)) {
    // A dangling `$ref` has its own finding, and JavaScript cannot read an integer outside the safe range anyway.
    if (change.tag === "dangling-ref" || change.tag === "safe-integers") continue;
    if (gaps.some((gap) => explains(gap, change))) continue;
    const { path, keyword, pointer, afterPointer } = change;
    if (change.tag === "key-added" && isNewKey(sender.along(path.slice(0, -1), pointer), path)) continue;
    const pair = {
      sender: sender.along(path, pointer),
      receiver: receiver.along(path, afterPointer),
      strings,
    };
    // The search at the parent also tries several names for a key that is not listed.
    const parent = path.at(-1) === ANY_KEY && pair.sender.parent?.position;
    const gap = searchAt(pair) ?? (parent ? searchAt({ ...pair, sender: parent }) : undefined);
    if (!gap) undecided.set(JSON.stringify(path), { path, keyword, pair });
    else if (!gaps.includes(gap)) gaps.push(gap);
  }
  return { gaps, pairs, undecided: [...undecided.values()] };
}

/** True if one path is a prefix of the other. Any index matches any other, and `*` in `b` matches any key. */
export function pathsOverlap(a: Path, b: Path): boolean {
  return a.slice(0, b.length).every((step, index) => {
    const other = b[index];
    return step === other || other === ANY_KEY || (typeof step === "number" && typeof other === "number");
  });
}

function explains(gap: Gap, { kind, tag, keyword, path, pointer, afterPointer }: LocatedChange): boolean {
  const overlaps = pathsOverlap(gap.sender.path, path);
  // The two searches may reach a shared definition by different paths.
  const isHere =
    (overlaps && gap.sender.path.length === path.length) ||
    (gap.sender.pointers.includes(pointer) && gap.receiver.pointers.includes(afterPointer));
  if (gap.kind === "other-keys-rejected") return isHere && keyword === "additionalProperties";
  if (gap.kind === "key-unknown") return isHere && tag === "key-removed";
  if (gap.kind === "key-required" && kind === "required-added") return isHere;
  // A change to a whole branch of a union, or to the end of a tuple, shows as a gap further inside.
  const showsInside = !tag && [null, "oneOf", "items"].includes(keyword);
  return (showsInside && overlaps) || (gap.kind === "value-rejected" && isHere);
}

/**
 * An open object accepts any value for a key that it does not list, but nobody sends one, so listing the key breaks
 * nobody. That does not hold for a key that was required, or for a free-form object.
 */
function isNewKey(parent: ValuePosition, path: Path): boolean {
  const objects = parent.variants.filter(({ type }) => type === "object");
  const listsKeys = path.length === 1 || objects.some((variant) => variant.has("properties"));
  const key = path.at(-1) as string;
  return listsKeys && !objects.some(({ required, keys }) => required.includes(key) && !keys.includes(key));
}

/** Moves the deeper position up until both have the same depth, since one schema may not describe the full path. */
function commonAncestor(pair: PositionPair): PositionPair {
  const { sender, receiver } = pair;
  const deeper = sender.path.length - receiver.path.length;
  if (deeper > 0 && sender.parent) return commonAncestor({ ...pair, sender: sender.parent.position });
  if (deeper < 0 && receiver.parent) return commonAncestor({ ...pair, receiver: receiver.parent.position });
  return pair;
}

function findExample(pair: PositionPair, known: Gap[]): Gap | undefined {
  // A value that is rejected only for a gap that is already known would be reported twice.
  const isKnown = (path: Path): boolean =>
    known.some(
      (gap) =>
        gap.sender.path.length > pair.sender.path.length &&
        gap.sender.path.length <= path.length &&
        pathsOverlap(gap.sender.path, path),
    );
  const isRejected = (value: Json): boolean =>
    pair.receiver.merged.sources
      .flatMap(({ schema }) => validateNode(schema, value).issues)
      .some(({ path }) => !isKnown([...pair.sender.path, ...path]));
  let tried = 0;
  for (const variant of pair.sender.variants) {
    for (const value of allCandidates(pair, variant)) {
      if (++tried > MAX_CANDIDATES) return undefined;
      if (!isRejected(value) || violatesOwnFormat(pair.sender, pair.receiver, value)) continue;
      const whole = pair.sender.callWith(value);
      if (whole && acceptsWhole(pair.sender, whole) && !acceptsWhole(pair.receiver, whole))
        return valueGap(pair, value, whole);
    }
  }
  return undefined;
}

const acceptsWhole = ({ merged }: ValuePosition, whole: Json): boolean => accepts(merged.merger.root, whole);
