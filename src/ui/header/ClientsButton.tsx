import type { ReactNode } from "react";
import { count } from "../../engine/text.ts";
import { useResults } from "../compute/results.ts";
import { showDialog } from "../layout/dialogs.ts";
import { Button } from "../widgets/buttons.tsx";

export function ClientsButton(): ReactNode {
  const { clients } = useResults("clients");
  return (
    <Button
      label={`For ${count(clients.length, "client")}…`}
      onClick={() => showDialog({ kind: "options" })}
    />
  );
}
