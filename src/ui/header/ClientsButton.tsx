import type { ReactNode } from "react";
import { showDialog } from "../layout/dialogs.ts";
import { useWorkspace } from "../state/workspace.ts";
import { count } from "../widgets/Message.tsx";

export function ClientsButton(): ReactNode {
  const { clients } = useWorkspace();
  return (
    <button type="button" className="button small" onClick={() => showDialog({ kind: "options" })}>
      For {count(clients.length, "client")}…
    </button>
  );
}
