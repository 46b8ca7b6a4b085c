import { formatPath, type Path } from "../json/pointer.ts";

/** One reason why a value fails a schema. `path` is the location in the value. */
export interface Issue {
  path: Path;
  message: string;
}

/** An issue as a sentence without its full stop: "`target` must be an object, not a string". */
export function describeIssue({ path, message }: Issue): string {
  return `${path.length > 0 ? `\`${formatPath(path)}\`` : "the call"} ${message}`;
}
