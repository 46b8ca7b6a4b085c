import { CLIENT_IDS } from "../clients/ids.ts";
import { ROUTES } from "../clients/routes.ts";
import { createFinding } from "../findings/create.ts";
import type { Finding } from "../findings/types.ts";
import type { Match } from "./types.ts";

/** A finding whose evidence is the error message, because no simulated call can show it. */
export function reportedFinding(
  { rule, stage }: NonNullable<Match["by"]>,
  details: Pick<Finding, "tool" | "harm" | "message"> & Partial<Finding>,
): Finding {
  const routes = CLIENT_IDS.filter((id) => (ROUTES[id].stages as readonly string[]).includes(stage.id));
  return createFinding(rule, {
    severity: "error",
    step: "client",
    client: routes.find((id) => id === stage.id) ?? routes[0] ?? null,
    stage: stage.id,
    certainty: "observed",
    ...details,
  });
}
