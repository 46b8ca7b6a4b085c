import { tryParseJson } from "../engine/json/value.ts";
import type { LiveList } from "./list-tools.ts";
import { type Secrets, secretsOfRequest } from "./secrets/secrets.ts";
import { hideInToolList } from "./secrets/tool-list.ts";

/** Downloads a catalog. Its host may repeat the request's secrets, as a live server may. */
export async function fetchCatalogFile(
  url: URL,
  headers: Record<string, string>,
  { timeoutMs, readBody }: { timeoutMs: number; readBody(body: Blob): Promise<string> },
): Promise<LiveList & { name: string }> {
  const secrets = secretsOfRequest(url.href, Object.entries(headers));
  const response = await fetch(url, { headers, credentials: "omit", signal: AbortSignal.timeout(timeoutMs) });
  if (!response.ok)
    throw new Error(secrets.hide(`${url.host} answered ${response.status} ${response.statusText}.`));
  const name = secrets.hide(url.pathname.split("/").at(-1) || url.host);
  return { name, ...hideInFile(await readBody(await response.blob()), secrets) };
}

function hideInFile(text: string, secrets: Secrets): LiveList {
  const [match] = secrets.find(text);
  if (!match) return { text, hadSecrets: false };
  const list = tryParseJson(text);
  if (list === undefined) {
    throw new Error(
      `The file holds a secret from ${match.secret.name}, and Wiretype can hide one only in plain JSON. Download the file, take the secret out, and open it.`,
    );
  }
  const hidden = hideInToolList(list, secrets);
  return hidden === list
    ? { text, hadSecrets: false }
    : { text: JSON.stringify(hidden, null, 2), hadSecrets: true };
}
