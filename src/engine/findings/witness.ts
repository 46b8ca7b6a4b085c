import type { ClientId } from "../clients/ids.ts";
import { type Path, valueIn } from "../json/pointer.ts";
import { isObject, type JsonObject } from "../json/value.ts";
import type { CallResult } from "../pipeline/types.ts";
import { EXTRA_KEY } from "../samples/edges.ts";
import type { ValuePosition } from "../samples/positions.ts";
import type { Issue } from "../schema/issue.ts";
import { tryRemovals, without } from "./removals.ts";
import type { ToolUnderTest } from "./tool-under-test.ts";

/** A sign that a call went wrong: the rule that it violates, and the path of the argument. */
export interface Symptom {
  rule: string;
  path: Path;
}

/** A symptom, with an example call that shows it. */
export interface ConfirmedSymptom<S = Symptom> {
  symptom: S;
  position: ValuePosition;
  /** The run of the smallest call that was found to show the symptom. */
  result: CallResult;
}

/** The most attempts to shrink one example call, since a converter may be slow or in another process. */
const MAX_REMOVALS = 40;

/** Turns symptoms seen in large calls into small example calls (witnesses), one for each rule and position. */
export function exampleCallShrinker<S extends Symptom>(
  tested: ToolUnderTest,
  client: ClientId,
  symptomsOf: (result: CallResult) => S[] | Promise<S[]>,
): { confirmed: ConfirmedSymptom<S>[]; add(call: JsonObject, candidate: Symptom): Promise<void> } {
  const confirmed: ConfirmedSymptom<S>[] = [];
  const done = new Set<string>();

  async function add(call: JsonObject, { rule, path }: Symptom): Promise<void> {
    const wanted = tested.positions.root.inside(call, path);
    const key = `${rule} ${wanted.merged.id}`;
    if (done.has(key)) return;

    const found: ConfirmedSymptom<S>[] = [];
    const shows = async (tried: JsonObject | undefined): Promise<boolean> => {
      if (!tried || !tested.isMeantToPass(tried)) return false;
      const result = await tested.run(tried, client);
      for (const symptom of await symptomsOf(result)) {
        const position = tested.positions.root.inside(tried, symptom.path);
        if (symptom.rule !== rule || position.merged !== wanted.merged) continue;
        found.push({ symptom, position, result });
        return true;
      }
      return false;
    };
    const best = (): ConfirmedSymptom<S> => found.at(-1) as ConfirmedSymptom<S>;
    if (!(await shows(isolated(call, path, wanted)))) {
      if (!(await shows(wanted.callWith(valueIn(call, wanted.path)))) && !(await shows(call))) return;
      let removals = 0;
      await tryRemovals(
        () => best().result.intended,
        async (at) => ++removals <= MAX_REMOVALS && shows(without(best().result.intended, at) as JsonObject),
      );
    }
    if (client !== "spec") await replaceRejectedArguments(tested, best(), shows);
    done.add(key);
    confirmed.push(best());
  }
  return { confirmed, add };
}

/** Replaces other arguments that a refinement rejects, so that the example fails only because of the client. */
async function replaceRejectedArguments(
  tested: ToolUnderTest,
  { position, result }: ConfirmedSymptom,
  shows: (call: JsonObject) => Promise<boolean>,
): Promise<void> {
  const rejectedKeys = async (call: JsonObject): Promise<Path> =>
    (await tested.run(call)).rejection?.issues.flatMap(({ path }) => path.slice(0, 1)) ?? [];
  let best = result.intended;
  for (const key of new Set(await rejectedKeys(best))) {
    const others = tested.positions.all.filter(({ path }) => path[0] === key && key !== position.path[0]);
    for (const other of others.slice(0, MAX_REMOVALS)) {
      const call = { ...best, [key]: other.callWith(other.smallest())?.[key] ?? null };
      if ((await rejectedKeys(call)).includes(key)) continue;
      if (await shows(call)) best = call;
      break;
    }
  }
}

/** The paths at which a server rejects a call. A rejection with no issue is about the whole call. */
export function rejectedPaths(issues: Issue[]): Path[] {
  return issues.length > 0 ? issues.map(({ path }) => path) : [[]];
}

/** True when an example call needs a made-up key beside declared ones: valid, but not a call that a model would write. */
export function needsUndeclaredKey({ position, result }: ConfirmedSymptom): boolean {
  const object = position.path.at(-1) === EXTRA_KEY && position.parent ? position.parent.position : position;
  const value = valueIn(result.intended, object.path);
  return isObject(value) && EXTRA_KEY in value && Boolean(object.variantFor(value)?.keys.length);
}

/** The smallest call that keeps this call's value at `path`, with all optional keys removed. */
function isolated(call: JsonObject, path: Path, position: ValuePosition): JsonObject | undefined {
  const value = valueIn(call, position.path);
  if (value === undefined) return position.callWith(undefined);
  const small = position.pruned(value);
  const undeclaredKey = path[position.path.length];
  const member = undeclaredKey === undefined ? undefined : valueIn(value, [undeclaredKey]);
  if (isObject(small) && member !== undefined)
    return position.callWith({ ...small, [undeclaredKey as string]: member });
  return position.callWith(small);
}
