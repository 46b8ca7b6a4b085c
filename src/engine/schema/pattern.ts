/**
 * Compiles a schema's pattern, or gives undefined when it is no regular expression.
 * The specification asks for Unicode mode, but real catalogs hold escapes such as `\_` that only the older mode reads.
 */
export function compilePattern(pattern: string): RegExp | undefined {
  for (const flags of ["u", ""]) {
    try {
      return new RegExp(pattern, flags);
    } catch {}
  }
  return undefined;
}
