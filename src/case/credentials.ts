import { HIDDEN } from "../engine/text.ts";

/** What stands before a credential in a log or an error. */
const LABEL = /Bearer |Basic |[?&]key=|(?:api[-_]?key|token|secret|password)[\\"']*\s*[:=][\s\\"']*/;
/** How the keys of common services start. */
const PREFIX = /\b(?:sk-|gh[pousr]_|github_pat_|xox[a-z]-|AIza|eyJ)/;
/** It has a digit, unlike a word. */
const CREDENTIAL = new RegExp(
  `(?:(${LABEL.source})|${PREFIX.source})(?=[\\w.+/~-]{0,64}\\d)[\\w.+/=~-]{8,}`,
  "gi",
);

/** For a pasted error, whose secrets can be known only by how they look. */
export function hideCredentials(text: string): string {
  return text.replace(CREDENTIAL, `$1${HIDDEN}`);
}
