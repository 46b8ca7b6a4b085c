import { exceedsSizeLimit, MAX_CATALOG_BYTES } from "../engine/catalog/limits.ts";
import type { Case, VersionedCase, Versions } from "./case.ts";
import { FORMAT, newerFormat, restoreCase, storeCase } from "./stored.ts";

type Bytes = Uint8Array<ArrayBuffer>;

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

/** Keeps the argument list of `fromCharCode` short. */
const CHUNK = 0x2000;
/** Deflate expands by 1,032 times at most, so one slice of input gives at most about 4 MB. */
const SLICE = 0x1000;

export function toBase64Url(bytes: Bytes): string {
  let binary = "";
  for (let i = 0; i < bytes.length; i += CHUNK)
    binary += String.fromCharCode(...bytes.subarray(i, i + CHUNK));
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** A last character that makes no whole byte is dropped. */
function fromBase64Url(text: string): Bytes {
  const whole = text.length % 4 === 1 ? text.slice(0, -1) : text;
  const binary = atob(whole.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** 32-bit FNV-1a. It detects accidental damage, not deliberate changes. */
export function checksum(bytes: Bytes): number {
  let hash = 0x811c9dc5;
  for (const byte of bytes) hash = Math.imul(hash ^ byte, 0x01000193);
  return hash >>> 0;
}

export async function deflate(text: string): Promise<Bytes> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Stops with null as soon as the output passes `limit` bytes. */
async function inflate(bytes: Bytes, limit: number): Promise<string | null> {
  let offset = 0;
  const slices = new ReadableStream<BufferSource>({
    pull(controller) {
      if (offset < bytes.length) controller.enqueue(bytes.subarray(offset, offset + SLICE));
      else controller.close();
      offset += SLICE;
    },
  });
  const reader = slices.pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  let size = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    size += chunk.value.length;
    if (size > limit) {
      await reader.cancel();
      return null;
    }
    text += decoder.decode(chunk.value, { stream: true });
  }
  return text + decoder.decode();
}
