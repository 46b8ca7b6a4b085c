import { exceedsSizeLimit, MAX_CATALOG_BYTES } from "../engine/catalog/limits.ts";
import { type Bytes, checksum, deflate, fromBase64Url, inflate, toBase64Url } from "./bytes.ts";
import type { Case, VersionedCase, Versions } from "./case.ts";
import { FORMAT, newerFormat, restoreCase, storeCase } from "./stored.ts";

/** The length of the deflated case, then its checksum, both big-endian. The length distinguishes a cut-off link from a corrupt one. */
const HEADER_BYTES = 8;

const cutOff = (): Error =>
  new Error("This link is cut off; copy the whole of it, or ask for the case as a file.");
const corrupt = (): Error =>
  new Error("This link is corrupt: some of its characters were changed on the way.");

/** The fragment of a permalink, without `#`. Rejects for a case too large to open again. */
export async function encodeCase(state: Case, versions: Versions): Promise<string> {
  const stored = storeCase(state, versions);
  if (exceedsSizeLimit(stored)) {
    throw new Error("This case is larger than the 32 MB that a link can hold; share it as a file.");
  }
  const body = await deflate(stored);
  const bytes = new Uint8Array(HEADER_BYTES + body.length);
  const header = new DataView(bytes.buffer);
  header.setUint32(0, body.length);
  header.setUint32(4, checksum(body));
  bytes.set(body, HEADER_BYTES);
  return `v${FORMAT}.${toBase64Url(bytes)}`;
}

/** Opens a whole URL or its fragment. Each error that it rejects with has a message for the user. */
export async function decodeCase(urlOrFragment: string): Promise<VersionedCase> {
  const body = checkedBody(payloadOf(urlOrFragment));
  const stored = await inflate(body, MAX_CATALOG_BYTES).catch(() => {
    throw corrupt();
  });
  if (stored === null) throw new Error("This link holds more than the limit of 32 MB.");
  return restoreCase(stored);
}

function payloadOf(link: string): Bytes {
  // Mail wraps long lines, and a browser then escapes the breaks.
  const fragment = link.slice(link.indexOf("#") + 1).replace(/\s|%0A|%0D|%20/gi, "");
  if (/^v\d*$/.test(fragment)) throw cutOff();
  const match = /^v([1-9]\d*)\.([\w-]*)/.exec(fragment);
  if (!match) throw new Error("This is not a Wiretype link: the part after `#` should start with `v1.`.");
  const [whole, format = "", payload = ""] = match;
  if (Number(format) > FORMAT) throw newerFormat(Number(format));
  // A link in a sentence may be followed by punctuation. Anything else means that it is corrupt.
  if (/\w/.test(fragment.slice(whole.length).replace(/%[\dA-F]{2}/gi, ""))) throw corrupt();
  return fromBase64Url(payload);
}

function checkedBody(bytes: Bytes): Bytes {
  if (bytes.length <= HEADER_BYTES) throw cutOff();
  const header = new DataView(bytes.buffer);
  const length = header.getUint32(0);
  const body = bytes.subarray(HEADER_BYTES, HEADER_BYTES + length);
  const isIntact = checksum(body) === header.getUint32(4);
  if (body.length === length && isIntact) return body;
  throw body.length < length && !isIntact ? cutOff() : corrupt();
}
