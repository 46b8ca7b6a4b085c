import type { ReactNode } from "react";
import { adviceOf } from "../../engine/causes/index.ts";
import type { Firing } from "../../engine/clients/types.ts";
import { Message } from "../widgets/Message.tsx";

/** Load this lazily: it needs the records of all causes, which the first verdict does not. */
export default function FiringAdvice({ firing }: { firing: Firing }): ReactNode {
  return <Message as="p" className="hint" text={adviceOf(firing.rule, firing.cause)} />;
}
