import type { ReactNode } from "react";
import { clientLabel } from "../../engine/clients/ids.ts";
import type { TreeSide } from "../../engine/diff/types.ts";
import type { Finding } from "../../engine/findings/types.ts";
import { groupBy } from "../../engine/lists.ts";
import PropertyForms from "../forms/PropertyForms.tsx";
import { useDescribeChanges } from "../schema/changes.ts";
import { Badge, Message, ToneIcon } from "../widgets/feedback.tsx";
import { chipsKey, Highlighted, TypeChips } from "./chips.tsx";
import type { TreeState } from "./useTreeState.ts";

const UNUSED = "No `$ref` leads to these from the schema itself.";

/** All details of the selected row, with nothing truncated. */
export function RowDetails({ tree }: { tree: TreeState }): ReactNode {
  const { pair, top, selected: entry = top } = tree;
  const [first, second] = pair.labels;
  const { role, before, after, differences } = entry.node;
  const changes = useDescribeChanges()(differences);
  const textOf = (side: TreeSide | null): string | null => side && chipsKey(side) + side.constraints.join();
  const differs = pair.after && role !== "group" && textOf(before) !== textOf(after);
  const description = before?.description ?? after?.description;
  const byRule = groupBy(tree.findings.at.get(entry) ?? [], ({ rule }) => rule);
  const side = (shown: TreeSide | null, heading: string): ReactNode => (
    <div className="tree-facts">
      {differs && <span className="hint">{heading}:</span>}
      {shown ? <TypeChips side={shown} /> : <span className="hint">not there</span>}
      {shown?.constraints.map((text, index) => (
        <code key={index}>
          <Highlighted text={text} />
        </code>
      ))}
    </div>
  );
  return (
    <>
      {role === "group" ? <Message as="p" text={UNUSED} /> : side(before, first)}
      {differs && side(after, second)}
      {changes.map(({ tone, label, message }, index) => (
        <p key={index}>
          <Badge tone={tone}>{label}</Badge> <Message text={message} />
        </p>
      ))}
      {[...byRule].map(([rule, [worst, ...others]]) => (
        <p key={rule} className="tree-finding">
          <ToneIcon tone={worst.severity} />
          <span>
            <Message text={worst.message} /> <span className="hint">{alsoIn(worst, others)}</span>
          </span>
        </p>
      ))}
      {description && (
        <p className="tree-description">
          <Highlighted text={description} />
        </p>
      )}
      {after?.description && after.description !== description && (
        <p className="tree-description">
          <span className="hint">{second}:</span> <Highlighted text={after.description} />
        </p>
      )}
      {before && role !== "group" && <PropertyForms pointer={before.pointer} />}
      {before?.types?.[0] && !before.typeDeclared && (
        <p className="hint">A dashed type follows from the schema, but is not declared.</p>
      )}
    </>
  );
}

function alsoIn(first: Finding, others: Finding[]): string {
  const clients = others.flatMap(({ client }) =>
    client && client !== first.client ? clientLabel(client) : [],
  );
  return clients.length > 0 ? `Also in ${[...new Set(clients)].join(", ")}.` : "";
}
