import {
  findNodeAtLocation,
  getNodeValue,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { clientIdProblem } from "../../engine/clients/ids.ts";
import { listOf } from "../../engine/clients/rule.ts";
import { isObject, toJson } from "../../engine/json/value.ts";
import { describeIssue } from "../../engine/schema/issue.ts";
import { createValidator } from "../../engine/schema/validator.ts";
import { InputError } from "../output.ts";
import { SETTINGS_SCHEMA, SETTINGS_VERSION, type Settings } from "./schema.ts";

/** Parses and validates the settings file, which may have comments and trailing commas. Errors give the line. */
export function parseSettings(text: string, path: string): Settings {
  const locationOf = (offset = 0): string => `${path}:${text.slice(0, offset).split("\n").length}`;
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) {
    throw new InputError(
      `${locationOf(error.offset)}: This is not valid JSON (${printParseErrorCode(error.error)}).`,
    );
  }
  if (!tree) return {};
  const value = toJson(getNodeValue(tree));
  if (isObject(value) && typeof value.version === "number" && value.version > SETTINGS_VERSION) {
    throw new InputError(
      `${path} is for a newer Wiretype (format ${value.version}); update Wiretype to read it.`,
    );
  }
  const at = (...path: (string | number)[]): string => locationOf(findNodeAtLocation(tree, path)?.offset);
  const problems = createValidator(SETTINGS_SCHEMA)(value).issues.map(
    (issue) => `${at(...issue.path)}: ${describeIssue(issue)}.`,
  );
  for (const [index, id] of listOf(isObject(value) ? value.clients : null).entries()) {
    const problem = typeof id === "string" && id !== "all" && clientIdProblem(id);
    if (problem)
      problems.push(`${at("clients", index)}: \`clients[${index}]\` cannot be "${id}". ${problem}`);
  }
  const [first, ...others] = problems;
  if (first) throw new InputError(first, others);
  return value as Settings;
}
