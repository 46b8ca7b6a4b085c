import { memoize } from "../../cache/memoize.ts";
import { joinPointer, type Path, valueAt } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject, jsonEqual, listOf, setOwn } from "../../json/value.ts";
import { NUMBER_AS_TEXT } from "../../rules/common-examples.ts";
import { cite } from "../../rules/evidence.ts";
import { args, NUMBER, STRING } from "../../rules/examples.ts";
import { refsOf } from "../../schema/refs.ts";
import { derivedTypes } from "../../schema/types.ts";
import { code } from "../../text.ts";
import type { Visit } from "../ajv/check.ts";
import { compiledNodes, whyAjvRejects } from "../ajv/compiles.ts";
import { type AjvResult, argumentName, describeFailure, locationOf, runAjv } from "../ajv/run.ts";
import type { CallProblem, Clause } from "../drafts.ts";
import { type ClientRule, withDefaults } from "../stage.ts";
import { isStructure, unionOf } from "../steps/branches.ts";
import { parseText } from "../steps/json-text.ts";

export const COPILOT_TOOLS =
  "microsoft/vscode-copilot-chat/blob/31acd00a86424e2ee6e980e54919cf31fbf88030/src/extension/tools/common";
const SERVICE = [cite("source-read", `${COPILOT_TOOLS}/toolsService.ts`, "Copilot Chat 0.42.0")];

const COERCING = { coerceTypes: true };
const compileErrorOf = memoize((schema: JsonObject) => whyAjvRejects(schema, true));
const shown = (value: Json | undefined): string => code(JSON.stringify(value) ?? "");

/** One scalar for each way in which Ajv coerces. */
const SCALARS: readonly Json[] = [null, 8, 1, 0, 1.5, true, false, "8", "true", ""];

/** Finds a valid scalar that coercion changes or rejects. Null if the validation does not end. */
function brokenScalar(
  root: JsonObject,
  union: JsonObject,
): { value: Json; result: AjvResult } | null | undefined {
  const types = derivedTypes(union, refsOf(root));
  if (types && types.filter((type) => !isStructure(type)).length < 2) return undefined;
  const named = unionOf(union)
    .filter(isObject)
    .flatMap((branch) => [branch.const, branch.minimum, ...listOf(branch.enum).slice(0, 3)]);
  for (const value of new Set([...SCALARS, ...named.slice(0, 50)])) {
    if (value === undefined || (typeof value === "object" && value !== null)) continue;
    const result = runAjv(root, value, COERCING, union);
    if (result.valid === null) return null;
    const isBroken =
      result.coercions.some((visit) => visit.union === union) && (!result.valid || result.value !== value);
    if (isBroken && runAjv(root, value, {}, union).valid) return { value, result };
  }
  return undefined;
}

/** Locates a coerced argument. Null for one with a default has its own cause, since models usually leave it out. */
function problemAt(root: JsonObject, union: Json, written: Json | undefined, path: Path): CallProblem {
  const location = locationOf(root, { node: union, path });
  const hasDefault = written === null && isObject(union) && union.default !== undefined;
  return hasDefault ? { ...location, severity: "warning", cause: "nullable-union" } : location;
}

const unionCoerced: ClientRule = {
  id: "vscode/union-coerced",
  cause: "scalar-union",
  harm: "call-broken",
  title: "A value is coerced to another branch",
  summary:
    'A scalar that fits a later branch of a union is coerced to fit an earlier one: null becomes `0` or `""`, and `8` becomes `"8"`. That is a warning while the value stays valid. Under `oneOf` it fits twice, and is rejected.',
  advice: "Write a list of types in place of the union.",
  evidence: SERVICE,
  examples: args({ anyOf: [STRING, NUMBER] }, { type: ["string", "number"] }),
  tool(_, view): undefined {
    const root = view.tool.inputSchema;
    if (compileErrorOf(root)) return;
    for (const [node, pointer] of compiledNodes(root, "draft-07")) {
      const broken = node?.anyOf || node?.oneOf ? brokenScalar(root, node) : undefined;
      if (broken === null) return;
      if (!broken) continue;
      const { value, result } = broken;
      const clause: Clause = result.valid
        ? (at) => `turns ${shown(value)} into ${shown(result.value)} for ${at}, to fit an earlier branch`
        : (at) => `rejects ${shown(value)} for ${at}, because it coerces the value from branch to branch`;
      view.report(clause, { pointer });
    }
  },
};

/** Parses, in place, each string that stands where an object or array was expected. */
function parseTexts({ value, failures }: AjvResult): Visit[] {
  return failures.filter(({ keyword, node, path }) => {
    if (keyword !== "type" || !isObject(node)) return false;
    const text = valueAt(value, joinPointer("", ...path));
    const parsed = parseText(text, [node.type ?? null].filter(isStructure));
    if (parsed === undefined) return false;
    setOwn(valueAt(value, joinPointer("", ...path.slice(0, -1))) as JsonObject, String(path.at(-1)), parsed);
    return true;
  });
}

export const ARGUMENT_RULES = withDefaults({ harm: "call-broken" }, [
  {
    id: "vscode/validation-skipped",
    title: "Calls are not checked",
    summary:
      "Calls are neither checked nor coerced if Ajv cannot compile the schema, as with a 2020-12 `$schema`, a `format` or an unknown keyword.",
    evidence: SERVICE,
    examples: args({ ...STRING, format: "date" }, STRING),
    tool(_, view): undefined {
      const compileError = compileErrorOf(view.tool.inputSchema);
      if (compileError)
        view.note(`does not check this tool's calls, because its validator stops at ${compileError}`);
    },
  },
  unionCoerced,
  {
    id: "vscode/arguments-coerced",
    cause: "client-check",
    title: "Arguments are coerced or rejected",
    summary:
      "Arguments are checked by Ajv with type coercion, and JSON text is parsed where an object or array is expected. A call that still fails is rejected.",
    evidence: SERVICE,
    examples: NUMBER_AS_TEXT,
    call(call) {
      const root = call.tool.inputSchema;
      if (compileErrorOf(root)) return;
      const intended = call.args;
      let result = runAjv(root, intended, COERCING);
      const changes = [...result.coercions];
      while (result.valid === false) {
        const parsed = parseTexts(result);
        if (parsed.length === 0) break;
        result = runAjv(root, result.value, COERCING);
        changes.push(...parsed, ...result.coercions);
      }
      call.isUncertain = result.valid === null;

      // Coercion can break a valid call only in a union.
      const isBroken = changes.length > 0 && runAjv(root, intended).valid;
      const rule = isBroken ? unionCoerced : call.rule;
      const failure = result.valid === false && result.failures.at(-1);
      if (failure) {
        const reason = `${isBroken ? "after coercion " : ""}${describeFailure(failure)}`;
        return call.reject(reason, locationOf(root, failure), rule);
      }
      const isStillValid = isBroken && runAjv(root, result.value).valid;
      const lastChanges = new Map(changes.map((change) => [joinPointer("", ...change.path), change]));
      for (const [pointer, { node, union, path }] of lastChanges) {
        const [before, after] = [valueAt(intended, pointer), valueAt(result.value, pointer)];
        if (before === undefined || jsonEqual(before, after)) continue;
        const name = argumentName({ path });
        const clause =
          typeof after === "object" && after
            ? `parses the JSON text in ${name}`
            : `turns ${shown(before)} into ${shown(after)} for ${name}`;
        const problem = problemAt(root, (isBroken && union) || node, before, path);
        if (isStillValid) problem.severity = "warning";
        call.change(result.value as JsonObject, clause, problem, rule);
      }
    },
  },
]);
