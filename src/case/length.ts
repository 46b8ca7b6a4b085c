import { withCommas } from "../engine/text.ts";

/** The longest URL that Chromium opens. */
const BROWSER_LIMIT = 2_097_152;
/** The longest comment that GitHub accepts. */
export const GITHUB_COMMENT_LIMIT = 65_536;

/** Says where a link is too long to be used, or null when it fits everywhere. */
export function lengthWarning(url: string): string | null {
  if (url.length <= GITHUB_COMMENT_LIMIT) return null;
  const [target, limit] =
    url.length > BROWSER_LIMIT ? ["a browser", BROWSER_LIMIT] : ["a GitHub comment", GITHUB_COMMENT_LIMIT];
  return `This link has ${withCommas(url.length)} characters, too long for ${target} (${withCommas(limit)}); link to one tool, or share the case as a file.`;
}
