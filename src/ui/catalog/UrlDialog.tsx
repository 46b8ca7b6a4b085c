import { type ReactNode, type SyntheticEvent, useId, useState } from "react";
import { messageOf } from "../../engine/errors.ts";
import { SECRETS_NOTICE } from "../../live/error.ts";
import { closeDialog, dialogStore } from "../layout/dialogs.ts";
import { notify } from "../state/notices.ts";
import { loadText, tryOpen } from "../state/open-case.ts";
import { readStored, writeStored } from "../state/storage.ts";
import { Button, Segments } from "../widgets/controls.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { ErrorBox } from "../widgets/feedback.tsx";
import { fetchCatalog, type RemoteKind } from "./fetch-catalog.ts";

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
      const { origin, pathname } = new URL(address);
      if (kind === "server")
        writeStored("localStorage", ADDRESS_KEY, origin + (USUAL_PATH.test(pathname) ? pathname : ""));
      const { text, name, hadSecrets } = await fetchCatalog(kind, address.trim(), headers);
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
