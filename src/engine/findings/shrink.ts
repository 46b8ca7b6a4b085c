import type { Tool } from "../catalog/types.ts";
import { isWithin, joinPointer, type Path, valueIn } from "../json/pointer.ts";
import { isObject, type Json, type JsonObject, jsonEqual, omit } from "../json/value.ts";
import { definitionAt } from "../schema/definitions.ts";
import { mapSubschemas, propertiesOf, requiredOf, type Schema, withoutKeywords } from "../schema/walk.ts";
import { analyzeTool } from "./analyze-tool.ts";
import { chosenClient, identityOf } from "./identity.ts";
import { tryRemovals, without } from "./removals.ts";
import type { AnalyzeOptions, Finding } from "./types.ts";

/** Kept low, because each try analyses the whole tool again. */
const MAX_TRIES = 150;

/** The smallest tool and call that still have a finding. If the finding cannot be reproduced, the tool is unchanged. */
export async function shrinkFinding(
  tool: Tool,
  finding: Finding,
  options: AnalyzeOptions = {},
): Promise<{ tool: Tool; witness: JsonObject | null }> {
  const client = chosenClient(finding);
  const findingsOf = async (candidate: Tool): Promise<Finding[]> =>
    (await analyzeTool(candidate, { ...options, clients: client ? [client] : [] })).findings;
  const original = await findingsOf(tool);
  let best = { tool, witness: finding.witness };
  if (!original.some((other) => isSame(finding, other))) return best;

  // A removal must not add a problem to the source, or the finding would seem to come from that.
  const sourceRules = new Set(original.filter(({ step }) => step === "source").map(({ rule }) => rule));
  let tries = 0;
  const tryTool = async (candidate: Tool): Promise<boolean> => {
    if (++tries > MAX_TRIES) return false;
    const findings = await findingsOf(candidate);
    const same = findings.find((other) => isSame(finding, other));
    if (!same || findings.some(({ step, rule }) => step === "source" && !sourceRules.has(rule))) return false;
    best = { tool: candidate, witness: same.witness };
    return true;
  };

  const member = finding.schema === "output" ? "outputSchema" : "inputSchema";
  const schema = (): JsonObject => best.tool[member] as JsonObject;
  const trySchema = async (smaller: Json): Promise<boolean> =>
    !jsonEqual(smaller, schema()) && tryTool({ ...best.tool, [member]: smaller });

  const bare: Tool = { name: tool.name, inputSchema: { type: "object" }, [member]: schema() };
  const withExample = { ...bare, description: `Example: ${JSON.stringify(finding.witness)}` };
  for (const candidate of [bare, withExample, { ...tool, description: undefined }])
    if (await tryTool(candidate)) break;
  await trySchema(keepProperties(schema(), isOnPathTo(finding.pointer)));
  await trySchema(withoutKeywords(schema(), "description", "title", "$comment"));
  await trySchema(keepProperties(schema(), isNeededIn(finding.pointer)));

  const tryWithout = async (path: Path): Promise<boolean> =>
    tries < MAX_TRIES && isRemovable(schema(), path, finding) && trySchema(withoutMember(schema(), path));
  await tryRemovals(schema, tryWithout);
  return best;
}

/** True for the same finding, ignoring branch indices, which shift when other branches are removed. */
function isSame(a: Finding, b: Finding): boolean {
  const keyOf = ({ pointer, ...finding }: Finding): string =>
    identityOf({ ...finding, pointer: pointer.replace(/Of\/\d+/g, "Of") }) +
    finding.severity +
    finding.outcome;
  return keyOf(a) === keyOf(b);
}

/** Keeps `type`, `required`, the finding's location and two branches of a union, so the result is easy to read. */
function isRemovable(schema: JsonObject, path: Path, { pointer }: Finding): boolean {
  const [parentKey, key] = [path.at(-2), path.at(-1)];
  if (parentKey !== "properties" && (key === "type" || key === "required")) return false;
  if (parentKey === "required" || isWithin(pointer, joinPointer("", ...path))) return false;
  const parent = valueIn(schema, path.slice(0, -1));
  return !Array.isArray(parent) || parent.length > (String(parentKey).endsWith("Of") ? 2 : 1);
}

/** Removes the member at `path`. A removed property is also taken out of `required`. */
function withoutMember(schema: JsonObject, path: Path): Json {
  const removed = joinPointer("", ...path);
  const isKept: IsKept = (key, pointer) => !isWithin(joinPointer(pointer, "properties", key), removed);
  return without(keepProperties(schema, isKept), path);
}

/** Decides about the property `key` of the subschema `node`, which is at `pointer`. */
type IsKept = (key: string, pointer: string, node: JsonObject) => boolean;

/** A copy with only the properties that pass a test, at any depth. */
function keepProperties(node: Schema, isKept: IsKept, pointer = ""): Schema {
  if (!isObject(node)) return node;
  const dropped = Object.keys(propertiesOf(node)).filter((key) => !isKept(key, pointer, node));
  const required = requiredOf(node).filter((key) => !dropped.includes(key));
  const properties = omit(propertiesOf(node), ...dropped);
  const smaller = { ...omit(node, "required"), properties, ...(required.length > 0 && { required }) };
  return mapSubschemas(dropped.length > 0 ? smaller : node, (child, path) =>
    keepProperties(child, isKept, joinPointer(pointer, ...path)),
  );
}

/** Drops the siblings of the properties that lead to `target`. Any of them may lead to a definition. */
function isOnPathTo(target: string): IsKept {
  return (key, pointer) =>
    !target.startsWith(`${pointer}/`) ||
    definitionAt(target.slice(pointer.length)) !== undefined ||
    isWithin(target, joinPointer(pointer, "properties", key));
}

/** Drops the optional properties at and below `target`. */
function isNeededIn(target: string): IsKept {
  return (key, pointer, node) => !isWithin(pointer, target) || requiredOf(node).includes(key);
}
