import type { ReactNode } from "react";
import { adviceOf } from "../../engine/causes/index.ts";
import type { Firing } from "../../engine/clients/types.ts";
import { Message } from "../widgets/Message.tsx";

/** The advice for a client rule that applied. Load it lazily: it imports the texts of all causes. */
export default function FiringAdvice({ firing }: { firing: Firing }): ReactNode {
  return <Message as="p" className="hint" text={adviceOf(firing.rule, firing.cause)} />;
}
