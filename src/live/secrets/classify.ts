/**
 * `certain`: it cannot occur in a server's text by chance, so it is hidden everywhere, also when it is encoded or cut.
 * `possible`: it may as well be an ordinary word or name, such as `test` or `customer_id`.
 */
export type Certainty = "certain" | "possible";

const CREDENTIAL_NAME =
  /(?:^|_)(?:(?:api|access|private|signing|encryption|license|master|admin)_?keys?|pat|dsn|pass|pwd)(?![a-z])|token(?!s|iz)|secret|passw|passphrase|authorization|credential|cookie/;
const AMBIGUOUS_NAME = /(?:^|_)(?:keys?|auth)(?![a-z])|session|signature/;
/** Names in which "key" means a database, cache or project key, not a credential. */
const DATA_KEY_NAME =
  /(?:^|_)(?:partition|sort|primary|foreign|hash|range|row|shard|index|unique|id|lookup|order|group|cache|routing|project|space|object)_keys?$/;
/** Names that describe a secret but do not hold one, such as `AUTH_METHOD` or `TOKEN_FILE`. */
const METADATA_NAME =
  /(?:^|_)(?:type|method|mode|source|provider|scopes?|name|header|field|column|param|prefix|path|file|dir|sock|url|uri)$|^(?:old)?pwd$/;
/** Names whose values look random but are usually public. */
const IDENTIFIER_NAME = /(?:^|_)(?:id|uuid|sha|commit|revision|version)$/;
/** Settings of a shell, a package manager or CI. */
const SYSTEM_NAME = /^(?:npm|lc|xdg|github|runner|node)_|^(?:term|ls_colors|hostname$)/;

const FILE_PATH = /^(?:~|\.{0,2}|[A-Z]:)[/\\].*\.\w{1,5}$/;
const MIN_LENGTH = 4;

/** How sure we are that a value is a secret, judged by both its name and its text. Undefined if it is not one. */
export function classify(name: string, value: string): Certainty | undefined {
  if (value.length < MIN_LENGTH || /^(?:true|false)$/i.test(value) || FILE_PATH.test(value)) return undefined;
  const key = name
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/\W/g, "_")
    .toLowerCase();
  if (!METADATA_NAME.test(key)) {
    if (CREDENTIAL_NAME.test(key)) return isSingleWord(value) || value.length < 8 ? "possible" : "certain";
    if (AMBIGUOUS_NAME.test(key) && !DATA_KEY_NAME.test(key))
      return isReadable(value) || value.length < 8 ? "possible" : "certain";
  }
  if (SYSTEM_NAME.test(key) || !looksGenerated(value)) return undefined;
  return IDENTIFIER_NAME.test(key) ? "possible" : "certain";
}

/** A word or a number that ordinary text may hold, such as `test`, `postgres` or `1234`. */
export function isSingleWord(value: string): boolean {
  return /^(?:[A-Z]?[a-z]{1,11}|[A-Z]{1,11}|\d{1,11})$/.test(value);
}

/** Made of words and numbers, as `customer_id`, `OrdersTable2024` and `us-east-1` are. */
export function isReadable(value: string): boolean {
  return value
    .split(/[\W_]+/)
    .every((part) => /^(?:[a-z]{0,15}(?:[A-Z][a-z]{2,15})*\d{0,4}|[A-Z]{1,15}\d{0,4}|\d{1,11})$/.test(part));
}

/** Whether a value looks like a randomly generated key. */
function looksGenerated(value: string): boolean {
  if (value.length < 12 || !/^[\w+=~-][\w.+/=~-]*$/.test(value) || !/\d/.test(value)) return false;
  const isMixedCase = /[a-z]/.test(value) && /[A-Z]/.test(value);
  return !isReadable(value) && (isMixedCase || /[a-z\d]{16}|[\da-f]{8}(?:-[\da-f]{4}){3}/i.test(value));
}
