import { CircleCheck, CircleDashed, CircleMinus, CircleX, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Severity } from "../../engine/findings/types.ts";

export type Tone = Severity | "ok" | "neutral" | "waiting";

/** An icon for each tone (such as error or warning), so that colour is never the only signal. */
const ICONS = {
  ok: CircleCheck,
  error: CircleX,
  warning: TriangleAlert,
  info: Info,
  neutral: CircleMinus,
  waiting: CircleDashed,
};

export function ToneIcon({ tone }: { tone: Tone }): ReactNode {
  const Icon = ICONS[tone];
  return <Icon className="tone-icon" data-tone={tone} aria-hidden />;
}

export function Badge({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return (
    <span className="badge" data-tone={tone}>
      <ToneIcon tone={tone} />
      {children}
    </span>
  );
}
