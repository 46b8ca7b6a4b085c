import type { ReactNode } from "react";
import { CLIENT_LABELS } from "../../engine/clients/ids.ts";
import type { FindingGroup } from "../../engine/findings/group.ts";
import { useRemembered } from "../state/memory.ts";
import { EvidenceList } from "../widgets/EvidenceList.tsx";
import { count, Message } from "../widgets/Message.tsx";
import { Paged } from "../widgets/Paged.tsx";
import { Badge } from "../widgets/Tone.tsx";
import { FindingRow } from "./FindingRow.tsx";

/** All the findings of one rule, with its advice and evidence told once. */
export function GroupCard({ group, startOpen }: { group: FindingGroup; startOpen: boolean }): ReactNode {
  const { rule, severity, title, advice, clients, findings } = group;
  const name = `findings ${severity} ${rule}`;
  const [open, setOpen] = useRemembered(name, startOpen);
  const audience =
    clients.length > 2 ? count(clients.length, "client") : clients.map((id) => CLIENT_LABELS[id]).join(", ");
  const tools = new Set(findings.map(({ tool }) => tool)).size;
  return (
    <details
      className="card"
      open={open}
      data-rule={rule}
      onToggle={({ currentTarget }) => currentTarget.open !== open && setOpen(!open)}
    >
      <summary>
        <Badge tone={severity}>{severity === "info" ? "note" : severity}</Badge>
        <span className="card-title">
          <Message text={title} />
        </span>
        <span className="hint">
          {audience && `${audience} · `}
          {findings.length > tools && `${findings.length} in `}
          {count(tools, "tool")}
        </span>
      </summary>
      {open && (
        <>
          <p className="advice">
            <strong>What to do.</strong> <Message text={advice} /> <span className="rule-id">{rule}</span>{" "}
            <EvidenceList evidence={findings[0]?.evidence ?? []} />
          </p>
          <Paged name={name} items={findings}>
            {(finding) => <FindingRow finding={finding} />}
          </Paged>
        </>
      )}
    </details>
  );
}
