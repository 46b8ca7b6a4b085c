import type { ReactNode } from "react";
import type { Fix } from "../../engine/fixes/types.ts";
import { Badge } from "../widgets/Tone.tsx";

const AMOUNTS = { keeps: "the same", widens: "more", narrows: "fewer" };

/** What a patch does to the calls that a tool accepts. */
export function EffectBadge({ effect }: Pick<Fix, "effect">): ReactNode {
  return <Badge tone={effect === "keeps" ? "ok" : "warning"}>accepts {AMOUNTS[effect]} calls</Badge>;
}
