// Replays a stored recording through a route. The README of each folder of recordings gives the format.
import { giveResult, sendCall } from "../src/engine/clients/send.ts";
import { isObject, tryParseJson } from "../src/engine/json/value.ts";
import { type Comparison, compareCall, compareTool, routeList } from "./comparison.ts";
import { describeDifference } from "./difference.ts";
import { asServed } from "./mocked.ts";

/** The recorder shortens long texts in this way. */
const shorten = (text) =>
  text.length > 900 ? `${text.slice(0, 500)}…[${text.length} characters in all]…${text.slice(-300)}` : text;

/** The text in the form in which it would have been recorded. */
const asRecorded = (ours, real) => (/…\[\d+ characters in all\]…/.test(real) ? shorten(ours) : ours);

/** With `isolated`, the tools of a lost list were recorded again one by one. */
export function replayCatalog(route, recording, catalog, { isolated = false, hasDescriptions = true } = {}) {
  const { serverName, serverDropped = false, note, calls = [] } = recording;
  // A recording has a note if null members were removed before its catalog was served.
  const list = note ? { tools: catalog.tools.map(asServed) } : catalog;
  const { routed, isLost, outcomeOf } = routeList(route, list, serverName);
  const subjectOf = (name) => `${recording.catalog}, ${name.slice(0, 70)}`;

  const compareEntry = ({ name, sentName, sentSchema, strict, sentDescription }) => {
    const isAlone = isolated && serverDropped;
    const ours = isAlone ? (routed.get(name).view.sent ?? "dropped") : outcomeOf(name);
    if (!sentName) return compareTool(subjectOf(name), ours, serverDropped && !isAlone ? "lost" : "dropped");
    const published = list.tools.find((tool) => tool.name === name)?.description ?? "";
    const description = hasDescriptions ? (sentDescription ?? published) : undefined;
    return compareTool(
      subjectOf(name),
      ours.description ? { ...ours, description: asRecorded(ours.description, description) } : ours,
      { name: sentName, description, schema: sentSchema, strict: strict ?? false },
    );
  };
  return [
    {
      kind: "lists",
      subject: `${recording.catalog}, lost`,
      difference: describeDifference(isLost, serverDropped),
    },
    ...recording.tools.flatMap(compareEntry),
    ...calls.map(({ name, modelArguments, serverArguments }) =>
      compareCall(
        subjectOf(name),
        outcomeOf(name) === "dropped" ? undefined : routed.get(name),
        modelArguments,
        serverArguments,
      ),
    ),
  ] as Comparison[];
}

/** What the model reads, without each provider's own wrapping: the texts, parsed where they are JSON. */
export function unwrap(given) {
  if (Array.isArray(given)) return given.length === 1 ? unwrap(given[0]) : given.map(unwrap);
  if (typeof given === "string") return (/^[[{]/.test(given) && unwrap(tryParseJson(given))) || given;
  if (!isObject(given)) return given ?? null;
  const { text, content, result, error, details, name, is_error, type, ...rest } = given;
  const inner = text ?? content ?? result ?? error ?? details;
  return inner === undefined || Object.keys(rest).length > 0 ? given : unwrap(inner);
}

/** Clients save large and binary results under a random name. Wiretype writes `FILE` for it. */
const SAVED_FILE = /(~\/home|TMP)\/[^\s\]]*\w/g;
/** An error's first words name the check that failed. The rest is its validator's own wording. */
const ERROR_START = 40;

/** Both values with their texts made comparable. A text of Wiretype's that ends in "…" gives only the start. */
function aligned(ours, real, isError) {
  if (Array.isArray(ours) && Array.isArray(real) && ours.length === real.length) {
    const pairs = ours.map((each, index) => aligned(each, real[index], isError));
    return [pairs.map(([mine]) => mine), pairs.map(([, theirs]) => theirs)];
  }
  if (typeof ours !== "string" || typeof real !== "string") return [ours, real];
  const text = real.replace(SAVED_FILE, "FILE");
  const upTo = (length) => [ours.slice(0, length), text.slice(0, length)];
  if (isError) return [ours, text].map((each) => each.replace(/\s+/g, " ").slice(0, ERROR_START));
  if (ours.endsWith("…")) return upTo(ours.length - 1);
  // The length and the cut of a shortened text depend on the length of the path in it.
  if (text !== real && asRecorded(ours, real) !== ours) return upTo(text.indexOf("…["));
  return [asRecorded(ours, real), text];
}

/** `list` holds the probe alone, as it was recorded where it could affect other tools. */
export async function replayResult(route, serverName, list, result, recorded): Promise<Comparison> {
  const { name, listed, reachedServer, modelGiven, returned, refusal } = recorded;
  const { routed, outcomeOf } = routeList(route, list, serverName);
  const tool = routed.get(name);
  const { given, rejectedBy, thrown } = await giveResult(tool, result);
  const isListed = typeof outcomeOf(name) !== "string";
  // An SDK's client has no model. It returns the result or throws.
  const [ours, real] =
    modelGiven === undefined
      ? aligned(rejectedBy ? thrown : given, refusal?.replace(/^\w+: /, "") ?? returned, rejectedBy !== null)
      : aligned(unwrap(given), unwrap(modelGiven), rejectedBy !== null);
  return {
    kind: "results",
    subject: name,
    difference: describeDifference(
      { listed: isListed, reachedServer: isListed && sendCall(tool, {}).sent !== null, given: ours },
      { listed, reachedServer, given: real },
    ),
  };
}
