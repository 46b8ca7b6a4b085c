import { type ReactNode, type SyntheticEvent, useId, useState } from "react";
import { messageOf } from "../../engine/errors.ts";
import { SECRETS_NOTICE, UnreachableError } from "../../live/error.ts";
import type { LiveList } from "../../live/list-tools.ts";
import { closeDialog, dialogStore } from "../layout/dialogs.ts";
import { readStored, writeStored } from "../state/browser.ts";
import { notify } from "../state/notices.ts";
import { loadText, textOfFile, tryOpen } from "../state/open-case.ts";
import { Button, Segments } from "../widgets/controls.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { ErrorBox } from "../widgets/feedback.tsx";

type RemoteKind = "server" | "file";

const LIMIT = { timeoutMs: 20_000 };
const ADDRESS_KEY = "wiretype.server-address";
/** Any other part of an address may be a credential, and is not stored. */
const USUAL_PATH = /^(?:\/(?:api|mcp|v\d))+\/?$/;

const KINDS = [
  ["server", "MCP server"],
  ["file", "Catalog file"],
] as const;

export function UrlDialog(): ReactNode {
  const [kind, setKind] = useState<RemoteKind>("server");
  const [address, setAddress] = useState(() => readStored("localStorage", ADDRESS_KEY) ?? "");
  const [headers, setHeaders] = useState("");
  const [status, setStatus] = useState<{ busy?: boolean; error?: string }>({});
  const formId = useId();

  const load = async (event: SyntheticEvent): Promise<void> => {
    event.preventDefault();
    const dialog = dialogStore.getState();
    setStatus({ busy: true });
    try {
      const url = new URL(address);
      const { origin, pathname } = url;
      if (kind === "server")
        writeStored("localStorage", ADDRESS_KEY, origin + (USUAL_PATH.test(pathname) ? pathname : ""));
      const { text, name, hadSecrets } = await fetchCatalog(kind, url, headers);
      // Ignore a response that arrives after the dialog has closed.
      if (dialogStore.getState() !== dialog) return;
      closeDialog();
      await tryOpen("The catalog", () => loadText(text, name));
      if (hadSecrets) notify({ topic: "open", tone: "info", message: SECRETS_NOTICE });
    } catch (error) {
      setStatus({ error: messageOf(error) });
    }
  };
  const actions = (
    <Button
      large
      primary
      label={status.busy ? "Loading…" : "Load"}
      type="submit"
      form={formId}
      disabled={status.busy}
    />
  );
  return (
    <Dialog title="Open from a URL" actions={actions}>
      <form id={formId} className="stack" onSubmit={load}>
        <Segments label="What is at the URL" value={kind} options={KINDS} onChange={setKind} />
        <label className="field">
          URL
          {kind === "server" && (
            <span className="hint">Streamable HTTP. Tools are listed, never called.</span>
          )}
          <input
            data-autofocus
            type="url"
            required
            placeholder={kind === "server" ? "http://localhost:3000/mcp" : "https://example.com/tools.json"}
            value={address}
            onChange={(event) => setAddress(event.target.value)}
          />
        </label>
        <label className="field">
          Headers
          <span className="hint">
            One to a line. They are sent to that URL only, and never stored or shared.
          </span>
          <textarea
            rows={2}
            spellCheck={false}
            placeholder="Authorization: Bearer …"
            value={headers}
            onChange={(event) => setHeaders(event.target.value)}
          />
        </label>
        {status.error && <ErrorBox text={status.error} />}
      </form>
    </Dialog>
  );
}

/** Loads a catalog from a URL. The returned `name` has no credentials or query, because links include it. */
async function fetchCatalog(
  kind: RemoteKind,
  url: URL,
  headerLines: string,
): Promise<LiveList & { name: string }> {
  if (!/^https?:$/.test(url.protocol)) throw new Error("The URL must start with `http://` or `https://`.");
  const headers = parseHeaders(headerLines);
  try {
    if (kind === "server") {
      const { listHttpServer } = await import("../../live/http.ts");
      return { name: url.host, ...(await listHttpServer(url.href, headers, LIMIT)) };
    }
    const { fetchCatalogFile } = await import("../../live/file.ts");
    return await fetchCatalogFile(url, headers, { ...LIMIT, readBody: textOfFile });
  } catch (error) {
    // A browser reports a CORS error and a server that is down alike, as a bare TypeError.
    const isNetworkError = error instanceof TypeError || error instanceof UnreachableError;
    throw isNetworkError ? new Error(explainNetworkError(kind, url, headers)) : error;
  }
}

function parseHeaders(text: string): Record<string, string> {
  const entries = text.split("\n").flatMap((line, index) => {
    if (line.trim() === "") return [];
    const header = /^([\w-]+):\s*([ -~]*)$/.exec(line.trim());
    if (!header) throw new Error(`Line ${index + 1} of the headers is not of the form \`Name: value\`.`);
    return [[header[1], header[2]]];
  });
  return Object.fromEntries(entries);
}

function explainNetworkError(kind: RemoteKind, url: URL, headers: Record<string, string>): string {
  const quoted = `'${(url.origin + url.pathname + url.search).replace(/['`]/g, (mark) => (mark === "'" ? "%27" : "%60"))}'`;
  const flags = Object.keys(headers)
    .map((name) => ` --header '${name}: …'`)
    .join("");
  const command =
    kind === "server" ? `wiretype --url ${quoted}${flags}` : `curl -sL ${quoted}${flags} | wiretype -`;
  return `The browser could not read ${url.host}. Either it is not running, or it does not allow requests from other sites (CORS). The command line has no such limit: \`${command}\``;
}
