import type { ReactNode } from "react";
import { countClients } from "../clients/names.ts";
import { useResults } from "../compute/results.ts";
import { showDialog } from "../layout/dialogs.ts";
import { Button } from "../widgets/buttons.tsx";

export function ClientsButton(): ReactNode {
  const { clients } = useResults("clients");
  return <Button label={`For ${countClients(clients)}…`} onClick={() => showDialog({ kind: "options" })} />;
}
