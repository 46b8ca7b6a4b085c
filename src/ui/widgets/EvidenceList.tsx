import type { ReactNode } from "react";
import type { Firing } from "../../engine/clients/types.ts";
import type { Evidence } from "../../engine/rules/evidence.ts";
import { Message } from "./Message.tsx";

export function EvidenceList({ evidence }: { evidence: Evidence[] }): ReactNode {
  return evidence.map(({ url, grade, versions }) => (
    <a
      key={url + grade + versions}
      className="evidence"
      href={url}
      target="_blank"
      rel="noreferrer"
      title={url}
    >
      {grade.replace("-", " ")}, {versions}
    </a>
  ));
}

/** The rules behind a verdict that is already in words: only their grades and versions, in little room. */
export function FiringSources({ firings }: { firings: Firing[] }): ReactNode {
  const rules = new Map(firings.map(({ rule }) => [rule.id, rule]));
  return [...rules.values()].map(({ id, title, evidence }) => (
    <p key={id} title={id}>
      <Message text={title} />: <EvidenceList evidence={evidence.slice(0, 1)} />
    </p>
  ));
}

/** Client rules that fired, each once, with its evidence. */
export function FiringList({ firings }: { firings: Firing[] }): ReactNode {
  const byRule = new Map<string, Firing[]>();
  for (const firing of firings) byRule.set(firing.rule.id, [...(byRule.get(firing.rule.id) ?? []), firing]);
  return (
    <ul className="firings">
      {[...byRule.values()].map((places) => {
        const { rule, message } = places[0] as Firing;
        return (
          <li key={rule.id}>
            <Message text={places.length > 1 ? `${rule.summary} (${places.length} places)` : message} />{" "}
            <span className="rule-id">{rule.id}</span> <EvidenceList evidence={rule.evidence} />
          </li>
        );
      })}
    </ul>
  );
}
