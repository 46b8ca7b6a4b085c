import type { ReactNode } from "react";
import { useResults } from "../compute/results.ts";
import { showDialog } from "../layout/dialogs.ts";
import { count } from "../widgets/Message.tsx";

export function ClientsButton(): ReactNode {
  const { clients } = useResults("clients");
  return (
    <button type="button" className="button small" onClick={() => showDialog({ kind: "options" })}>
      For {count(clients.length, "client")}…
    </button>
  );
}
