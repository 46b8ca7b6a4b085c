import {
  findNodeAtLocation,
  getNodeValue,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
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
  const [first, ...others] = createValidator(SETTINGS_SCHEMA)(value).issues.map(
    (issue) => `${locationOf(findNodeAtLocation(tree, [...issue.path])?.offset)}: ${describeIssue(issue)}.`,
  );
  if (first) throw new InputError(first, others);
  return value as Settings;
}
