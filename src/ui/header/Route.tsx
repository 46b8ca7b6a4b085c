import { ChevronRight, SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { isOwnCode } from "../../case/case.ts";
import { CLIENT_IDS, CLIENT_LABELS } from "../../engine/clients/ids.ts";
import { CONVERTER_SUMMARIES } from "../../engine/hosts/converters/ids.ts";
import { groupClients } from "../clients/names.ts";
import { showDialog } from "../layout/dialogs.ts";
import { look, usePlace, useWork } from "../state/case-store.ts";
import { chooseClient } from "../tools/open-tool.ts";
import { Select } from "../widgets/Select.tsx";
import { converterLabel, convertersOf } from "./converters.ts";

const SDKS = [
  ["1", "1.x"],
  ["2", "2.x"],
] as const;
const CLIENTS = groupClients(CLIENT_IDS).flatMap(({ title, clients }) =>
  clients.map((id) => [id, CLIENT_LABELS[id], title] as const),
);

/** The way that a schema takes to the model, in order. */
export function Route(): ReactNode {
  const { converter, sdk, client } = usePlace("converter", "sdk", "client");
  const { code } = useWork("code");
  return (
    <div className="route">
      <Select
        label="Converter"
        title={isOwnCode(converter) ? undefined : CONVERTER_SUMMARIES[converter]}
        value={converter}
        options={convertersOf(code, converter).map((id) => [id, converterLabel(id)])}
        onChange={(next) => look({ converter: next, stages: null })}
      />
      <ChevronRight aria-hidden />
      <Select
        label="SDK"
        title={
          converter === "none" ? "No SDK runs until a converter is chosen." : "The real MCP TypeScript SDK"
        }
        value={sdk === 2 ? "2" : "1"}
        options={SDKS}
        onChange={(next) => look({ sdk: next === "2" ? 2 : 1 })}
      />
      <ChevronRight aria-hidden />
      <Select
        label="Client"
        title="The only step that is simulated"
        value={client}
        options={CLIENTS}
        onChange={chooseClient}
      />
      <button
        type="button"
        className="icon-button"
        aria-label="Options"
        title="Options"
        onClick={() => showDialog({ kind: "options" })}
      >
        <SlidersHorizontal aria-hidden />
      </button>
    </div>
  );
}
