import { ChevronRight, SlidersHorizontal } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { isOwnCode } from "../../case/case.ts";
import { CONVERTER_SUMMARIES } from "../../engine/hosts/converters/ids.ts";
import { clientOptions } from "../clients/names.ts";
import { useResults } from "../compute/results.ts";
import { showDialog } from "../layout/dialogs.ts";
import { chooseConverter, setSelection, useSelection, useWork } from "../state/case-store.ts";
import { chooseClient } from "../tools/open-tool.ts";
import { IconButton } from "../widgets/buttons.tsx";
import { Select } from "../widgets/inputs.tsx";
import { converterLabel, convertersOf } from "./converters.ts";

const SDKS = [
  ["1", "1.x"],
  ["2", "2.x"],
] as const;
const SERVED = "Calls and results go to your server's own validators. No handler runs.";

/** Selects the steps between the source schema and the model: converter, SDK and client. */
export function Route(): ReactNode {
  const { converter, sdk, client } = useSelection("converter", "sdk", "client");
  const { code } = useWork("code");
  const { own, setup, observed } = useResults("own", "setup", "observed");
  const clients = useMemo(() => clientOptions(client), [client]);
  const isServed = setup?.serverKey !== undefined;
  const pasted = isOwnCode(converter) ? own.ran[converter] : undefined;
  const ownSdk = isServed ? observed?.[0]?.sdk : pasted?.ownSdk;
  const sdkTitle =
    converter === "none" ? "No SDK runs until a converter is chosen." : "The real MCP TypeScript SDK";
  return (
    <div className="route">
      <Select
        label="Converter"
        title={isServed ? SERVED : isOwnCode(converter) ? undefined : CONVERTER_SUMMARIES[converter]}
        value={converter}
        options={convertersOf(code, converter).map((id) => [
          id,
          isServed && id === "none" ? "your running server" : converterLabel(id),
        ])}
        onChange={chooseConverter}
      />
      <ChevronRight aria-hidden />
      <Select
        label="SDK"
        title={ownSdk ? "The SDK that your server is written for" : sdkTitle}
        value={(ownSdk ?? sdk) === 2 ? "2" : "1"}
        options={SDKS.filter(([version]) => !ownSdk || version === String(ownSdk))}
        onChange={(next) => setSelection({ sdk: next === "2" ? 2 : 1 })}
      />
      <ChevronRight aria-hidden />
      <Select
        label="Client"
        title="The only step that is simulated"
        value={client}
        options={clients}
        onChange={chooseClient}
      />
      <IconButton
        icon={SlidersHorizontal}
        label="Options"
        title="Options"
        onClick={() => showDialog({ kind: "options" })}
      />
    </div>
  );
}
