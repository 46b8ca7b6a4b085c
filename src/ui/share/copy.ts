import { showDialog } from "../layout/dialogs.ts";
import { notify } from "../state/notices.ts";

/** If the browser denies access to the clipboard, the text is shown to be copied by hand. */
export async function copyText(what: string, text: string, note = ""): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify({ topic: "copy", tone: "done", message: `${what} was copied. ${note}` });
  } catch {
    const reason = "The browser did not allow access to the clipboard.";
    showDialog({ kind: "copy", title: "Copy it from here", reason, text });
  }
}
