import { useMemo } from "react";
import { isOwnCode, type SchemaStage } from "../../case/case.ts";
import { clientLabel } from "../../engine/clients/ids.ts";
import { clientOptions } from "../clients/names.ts";
import { useResults } from "../compute/results.ts";
import { CONVERTER_NAMES, converterLabel, convertersOf } from "../header/converters.ts";
import { chooseConverter, setSelection, useSelection, useWork } from "../state/case-store.ts";
import { chooseClient } from "../tools/open-tool.ts";
import type { ChoiceProps } from "../widgets/controls.tsx";

const SERVED = "Your running server";

export interface PipelineNode {
  /** A node with a select has that select's name, so that the select keeps the focus when the nodes change. */
  key: string;
  /** The schema that a click shows. */
  stage: SchemaStage;
  name: string;
  detail?: string | false;
  choice?: Omit<ChoiceProps<string>, "label">;
  /** It needs no button, since another node's button shows its schema. */
  isPassive?: boolean;
}

/** The nodes that apply. With no converter, no SDK runs either, and the source has the converter's select. */
export function useNodes(endsAtServer: boolean): PipelineNode[] {
  const { converter, sdk, client } = useSelection("converter", "sdk", "client");
  const { code } = useWork("code");
  const { own, setup, observed, inspection } = useResults("own", "setup", "observed", "inspection");
  const clients = useMemo(() => clientOptions(client), [client]);
  const isServed = setup?.serverKey !== undefined;
  const labelOf = (id: typeof converter): string => (isServed && id === "none" ? SERVED : converterLabel(id));
  const converters = convertersOf(code, converter).map((id) => [id, labelOf(id)] as const);
  const ofConverter = { value: converter, options: converters, onChange: chooseConverter };
  // A real server is written for one SDK.
  const ownSdk = isOwnCode(converter) ? own.ran[converter]?.ownSdk : isServed && observed?.[0]?.sdk;
  const sdks = (ownSdk ? [ownSdk] : [1, 2]).map((version) => [`${version}`, `MCP SDK ${version}.x`] as const);
  const chooseSdk = (next: string): void => setSelection({ sdk: next === "2" ? 2 : 1 });
  const ofSdk = { value: `${ownSdk || sdk}`, options: sdks, onChange: chooseSdk };
  const name = isServed ? SERVED : CONVERTER_NAMES[converter];
  const detail = !isServed && !isOwnCode(converter) && converter;
  const converting = { key: "Converter", choice: ofConverter, stage: "published" } as const;
  const server: PipelineNode[] =
    converter === "none" && !isServed
      ? [{ ...converting, name: "Source", detail: "no converter" }]
      : [
          { key: "Source", stage: "source", name: "Source", isPassive: true },
          { ...converting, name, detail },
          { key: "SDK", choice: ofSdk, stage: "published", name: `SDK ${ofSdk.value}.x`, isPassive: true },
        ];
  if (endsAtServer) return server;

  // The client is chosen on the stage that it is named after. Its stages are known once a tool is published.
  const stages = inspection.value?.view?.stages;
  const main = stages?.find(({ kind }) => kind !== "sdk") ?? stages?.[0];
  const ofClient = { key: "Client", choice: { value: client, options: clients, onChange: chooseClient } };
  const nodes = stages?.map(({ id: stage, label: name }, index): PipelineNode => {
    const isLast = index === stages.length - 1;
    return stage === main?.id ? { ...ofClient, stage, name } : { key: stage, stage, name, isPassive: isLast };
  }) ?? [{ ...ofClient, stage: "model", name: clientLabel(client) }];
  return [...server, ...nodes, { key: "Model", stage: "model", name: "Model" }];
}
