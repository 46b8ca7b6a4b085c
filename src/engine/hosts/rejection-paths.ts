/** The paths that an SDK's text for zod's first issue may name: 1.x puts it after the message, and 2.x before it. */
export function rejectionPaths(issues: string): string[] {
  const after = /\sat\s+([^\s"'(){}]*[^\s"'(){}.,])(?=["'.,)}\] ]*$|")/m;
  // A server's zod may say anything, so both forms can match, and the root has neither.
  return [after, /^([^\s:]+): /].flatMap((pattern) => pattern.exec(issues)?.[1] ?? []);
}
