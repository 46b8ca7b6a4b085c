import { readFileSync } from "node:fs";
import {
  findNodeAtLocation,
  getNodeValue,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { clientIdProblem } from "../../engine/clients/ids.ts";
import { isObject, listOf, toJson } from "../../engine/json/value.ts";
import { describeIssue } from "../../engine/schema/issue.ts";
import { createValidator } from "../../engine/schema/validator.ts";
import { InputError } from "../output.ts";
import type { Settings } from "./schema.ts";

/** Made from `schema.ts`. The build puts it in the same folder as this code. */
const SCHEMA_FILE = "./wiretype.config.schema.json";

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
  const schema = JSON.parse(readFileSync(new URL(SCHEMA_FILE, import.meta.url), "utf8"));
  const { version, clients = null } = isObject(value) ? value : {};
  if (typeof version === "number" && version > schema.properties.version.const) {
    throw new InputError(`${path} is for a newer Wiretype (format ${version}); update Wiretype to read it.`);
  }
  const at = (...path: (string | number)[]): string => locationOf(findNodeAtLocation(tree, path)?.offset);
  const problems = createValidator(schema)(value).issues.map(
    (issue) => `${at(...issue.path)}: ${describeIssue(issue)}.`,
  );
  for (const [index, id] of listOf(clients).entries()) {
    const problem = typeof id === "string" && id !== "all" && clientIdProblem(id);
    if (problem)
      problems.push(`${at("clients", index)}: \`clients[${index}]\` cannot be "${id}". ${problem}`);
  }
  const [first, ...others] = problems;
  if (first) throw new InputError(first, others);
  return value as Settings;
}
