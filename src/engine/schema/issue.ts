import { formatPath, type Path } from "../json/pointer.ts";

/** One reason why a value fails a schema. `path` is the location in the value. */
export interface Issue {
  path: Path;
  message: string;
  /** The keyword that the value fails. The reference validator names only the common ones. */
  keyword?: string;
  /** The required key that the object at `path` lacks. */
  missingKey?: string;
}

/** An issue as a sentence without its full stop: "`target` must be an object, not a string". */
export function describeIssue({ path, message }: Issue): string {
  return `${path.length > 0 ? `\`${formatPath(path)}\`` : "the call"} ${message}`;
}

/** The path of the member that an issue is about. */
export function memberPath({ path, missingKey }: Omit<Issue, "message">): Path {
  return missingKey === undefined ? path : [...path, missingKey];
}
