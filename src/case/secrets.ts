import { hideSecrets } from "../engine/text.ts";
import type { Case } from "./case.ts";

export const SECRETS_NOTICE =
  "The server's tool list holds what looks like a secret from its environment, arguments or headers. It was checked as it is, and is shown or shared as `[hidden]`.";

/** The case as it may leave this machine. */
export function withoutSecrets(state: Case): Case {
  const { secrets } = state;
  if (secrets.length === 0) return state;
  const hide = (_key: string, value: unknown): unknown =>
    typeof value === "string" ? hideSecrets(value, secrets) : value;
  return JSON.parse(JSON.stringify({ ...state, secrets: [] }, hide)) as Case;
}
