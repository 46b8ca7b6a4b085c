import type { Finding } from "../../engine/findings/types.ts";
import { Store } from "../state/store.ts";

export type DialogRequest =
  | { kind: "options" | "paste" | "url" | "drafts" | "fix-all" | "save-sample" }
  | { kind: "fix"; finding: Finding }
  | { kind: "copy"; title: string; reason: string; text: string; download?(): void };

export const dialogStore = new Store<DialogRequest | null>(null);

export function showDialog(request: DialogRequest): void {
  dialogStore.set(request);
}

export function closeDialog(): void {
  dialogStore.set(null);
}
