import type { ClientId } from "../clients/ids.ts";
import type { Path } from "../json/pointer.ts";
import { isObject, type Json, type JsonObject, omit, setOwn } from "../json/value.ts";
import type { CallResult } from "../pipeline/types.ts";
import { EXTRA_KEY } from "../samples/edges.ts";
import { callWith, type Place, placeIn, pruned, valueIn } from "../samples/places.ts";
import type { Inquiry } from "./inquiry.ts";

/** Something wrong at one place in a call. */
export interface Symptom {
  rule: string;
  path: Path;
}

export interface Proof<S extends Symptom> {
  symptom: S;
  place: Place;
  /** The run of the smallest call that was found to show the symptom. */
  result: CallResult;
}

/** A converter may be slow or far away, so the search for one witness is bounded. */
const MAX_REMOVALS = 40;
const MAX_ATTEMPTS = 3;

/** Turns symptoms seen in large calls into small confirmed witnesses, one for each rule and place. */
export class Prover<S extends Symptom> {
  readonly proofs: Proof<S>[] = [];
  readonly #inquiry: Inquiry;
  readonly #client: ClientId;
  readonly #symptomsOf: (result: CallResult) => S[] | Promise<S[]>;
  readonly #attempts = new Map<string, number>();

  constructor(inquiry: Inquiry, client: ClientId, symptomsOf: (result: CallResult) => S[] | Promise<S[]>) {
    this.#inquiry = inquiry;
    this.#client = client;
    this.#symptomsOf = symptomsOf;
  }

  async prove(call: JsonObject, suspect: Symptom): Promise<void> {
    const place = placeIn(this.#inquiry.atlas.map, call, suspect.path);
    const key = `${suspect.rule} ${place.slot.key}`;
    const attempts = this.#attempts.get(key) ?? 0;
    if (attempts >= MAX_ATTEMPTS) return;
    this.#attempts.set(key, attempts + 1);

    const confirm = (candidate: JsonObject | undefined) => this.#confirm(candidate, suspect.rule, place);
    let proof = await confirm(isolated(call, suspect.path, place));
    if (!proof) {
      proof = (await confirm(callWith(place, valueIn(call, place.path)))) ?? (await confirm(call));
      if (!proof) return;
      proof = await shrink(proof, confirm);
    }
    this.#attempts.set(key, MAX_ATTEMPTS);
    this.proofs.push(proof);
  }

  async #confirm(call: JsonObject | undefined, rule: string, { slot }: Place): Promise<Proof<S> | undefined> {
    if (!call || !this.#inquiry.isMeant(call)) return undefined;
    const result = await this.#inquiry.run(call, this.#client);
    for (const symptom of await this.#symptomsOf(result)) {
      const place = placeIn(this.#inquiry.atlas.map, call, symptom.path);
      if (symptom.rule === rule && place.slot === slot) return { symptom, place, result };
    }
    return undefined;
  }
}

/** True when a witness needs a made-up key beside declared ones: valid, but not a call that a model would write. */
export function hingesOnStrayKey({ place, result }: Proof<Symptom>): boolean {
  const object = place.path.at(-1) === EXTRA_KEY && place.holder ? place.holder.place : place;
  const value = valueIn(result.intended, object.path);
  return isObject(value) && EXTRA_KEY in value && Boolean(object.slot.shapeOf(value)?.keys.length);
}

/** What a call has at one path, with only what the schema requires around and inside it. */
function isolated(call: JsonObject, path: Path, place: Place): JsonObject | undefined {
  const value = valueIn(call, place.path);
  if (value === undefined) return callWith(place, undefined);
  const small = pruned(place.slot, value);
  const undeclaredKey = path[place.path.length];
  const member = undeclaredKey === undefined ? undefined : valueIn(value, [undeclaredKey]);
  if (isObject(small) && member !== undefined)
    return callWith(place, { ...small, [undeclaredKey as string]: member });
  return callWith(place, small);
}

async function shrink<S extends Symptom>(
  start: Proof<S>,
  confirm: (call: JsonObject) => Promise<Proof<S> | undefined>,
): Promise<Proof<S>> {
  let best = start;
  let removals = 0;
  const queue: Path[] = [[]];
  for (const path of queue) {
    const holder = valueIn(best.result.intended, path);
    const keys = Array.isArray(holder)
      ? [...holder.keys()].reverse()
      : Object.keys(isObject(holder) ? holder : {});
    for (const key of keys) {
      if (++removals > MAX_REMOVALS) return best;
      const smaller = await confirm(without(best.result.intended, [...path, key]) as JsonObject);
      if (smaller) best = smaller;
      else queue.push([...path, key]);
    }
  }
  return best;
}

/** A copy of a value with the key or item at a path taken out. */
export function without(value: Json, [key, ...rest]: Path): Json {
  const child = valueIn(value, [key as string | number]);
  if (child === undefined) return value;
  if (Array.isArray(value)) {
    return rest.length > 0 ? value.with(Number(key), without(child, rest)) : value.toSpliced(Number(key), 1);
  }
  if (rest.length === 0) return omit(value as JsonObject, String(key));
  const copy = { ...(value as JsonObject) };
  setOwn(copy, String(key), without(child, rest));
  return copy;
}
