import type { ReactNode } from "react";
import { count } from "../../engine/text.ts";
import { useResults } from "../compute/results.ts";
import { showDialog } from "../layout/dialogs.ts";

export function ClientsButton(): ReactNode {
  const { clients } = useResults("clients");
  return (
    <button type="button" className="button small" onClick={() => showDialog({ kind: "options" })}>
      For {count(clients.length, "client")}…
    </button>
  );
}
