/** The steps from which clients build the name that a model sees. */

type Rewrite = (name: string) => string;

/** Replaces each character that model APIs reject in a tool's name: all but letters, digits, `_` and `-`. */
export function replaceInvalid(name: string, replacement = "_"): string {
  return name.replace(/[^\w-]/g, replacement);
}

/** Appends a hash or a number. The name is cut first, so that the result is no longer than `limit`. */
export function withSuffix(name: string, suffix: string, limit: number): string {
  return name.slice(0, limit - suffix.length) + suffix;
}

/** Makes a name valid and short enough. A name that had to change ends in a hash of the original, to stay unique. */
export function hashIfChanged(
  name: string,
  limit: number,
  hash: Rewrite,
  replace: Rewrite = replaceInvalid,
): string {
  const valid = replace(name);
  return valid === name && name.length <= limit ? name : withSuffix(valid, `_${hash(name)}`, limit);
}
