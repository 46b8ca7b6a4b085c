import { showDialog } from "../layout/dialogs.ts";
import { notify } from "../state/notices.ts";

/** A text for the clipboard, and what to say once it is there. */
export interface Copy {
  text: string;
  note?: string;
}

/**
 * Safari allows a copy only during the click. So call this then, with the promise of a text, or of nothing to leave
 * the clipboard as it is. If the browser denies the copy, shows the text for the user to copy.
 */
export async function copyLater(what: string, making: Promise<Copy | undefined>): Promise<void> {
  const blob = making.then((copy) =>
    copy ? new Blob([copy.text], { type: "text/plain" }) : Promise.reject(),
  );
  // A page without HTTPS has no clipboard, so this may throw.
  const write = async (): Promise<void> =>
    navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  const [[written], copy] = await Promise.all([Promise.allSettled([write(), blob]), making]);
  if (!copy) return;
  const { text, note = "" } = copy;
  if (written.status === "fulfilled")
    return notify({ topic: "copy", tone: "done", message: `${what} was copied. ${note}` });
  const reason = "The browser did not allow access to the clipboard.";
  showDialog({ kind: "text", title: "Copy it from here", reason, text });
}

export function copyText(what: string, text: string): Promise<void> {
  return copyLater(what, Promise.resolve({ text }));
}
