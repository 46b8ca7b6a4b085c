import type { Path } from "../json/pointer.ts";
import { isObject, listOf, tryParseJson } from "../json/value.ts";

/** Each of zod's issues in an SDK's text, with the paths that it may name. Early 1.x prints the issues as JSON. */
export function rejectionIssues(text: string): { text: string; paths: Path[] }[] {
  const toPath = (keys: unknown[]): Path =>
    keys.map(String).map((key) => (/^\d+$/.test(key) ? Number(key) : key));
  const listed = listOf(tryParseJson(text)).filter(isObject);
  if (listed.length > 0)
    return listed.map(({ message, path }) => ({ text: String(message), paths: [toPath(listOf(path))] }));
  return text.split(/\n(?<=\sat \S+\n)|, (?=[^\s:]+: )/).map((each) => ({
    text: each,
    paths: rejectionPaths(each).map((path) => toPath(path.match(/[^.[\]]+/g) ?? [])),
  }));
}

/** The paths that an SDK's text for zod's first issue may name: 1.x puts it after the message, and 2.x before it. */
export function rejectionPaths(issues: string): string[] {
  const after = /\sat\s+([^\s"'(){}]*[^\s"'(){}.,])(?=["'.,)}\] ]*$|")/m;
  // A server's zod may say anything, so both forms can match, and the root has neither.
  return [after, /^([^\s:]+): /].flatMap((pattern) => pattern.exec(issues)?.[1] ?? []);
}
