import { formatPath, type Path } from "../json/pointer.ts";
import { tryParseJson } from "../json/value.ts";

/** One reason why a value fails a schema. `path` is the location in the value. */
export interface Issue {
  path: Path;
  message: string;
}

/** An issue as a sentence without its full stop: "`target` must be an object, not a string". */
export function describeIssue({ path, message }: Issue): string {
  return `${path.length > 0 ? `\`${formatPath(path)}\`` : "the call"} ${message}`;
}

export const LACKS_KEY = "lacks the required key ";

/** The path of the member that an issue is about. An issue about a missing key has only its object's. */
export function memberPath({ path, message }: Issue): Path {
  const key = message.startsWith(LACKS_KEY) && tryParseJson(message.slice(LACKS_KEY.length));
  return typeof key === "string" ? [...path, key] : path;
}
