import type { ReactNode } from "react";
import type { StageInfo } from "../../engine/clients/types.ts";
import { type Tone, ToneIcon } from "../widgets/Tone.tsx";

interface Props {
  /** In the order in which the call or the result meets them. */
  stages: StageInfo[];
  atFault: readonly string[];
  tone: Tone;
}

/** The programs that make up a client, with those marked that changed or stopped something. */
export function RouteStages({ stages, atFault, tone }: Props): ReactNode {
  if (stages.length < 2) return null;
  return (
    <ol className="route-stages" aria-label="Stages of the client">
      {stages.map(({ id, label, version }) => (
        <li key={id} title={version} data-tone={atFault.includes(id) ? tone : undefined}>
          {atFault.includes(id) && <ToneIcon tone={tone} />}
          {label}
          {atFault.includes(id) && <span className="visually-hidden"> (at fault)</span>}
        </li>
      ))}
    </ol>
  );
}
