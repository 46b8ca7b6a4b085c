import type { ReactNode } from "react";
import { clientLabel } from "../../engine/clients/ids.ts";
import type { TreeSide } from "../../engine/diff/types.ts";
import type { Finding } from "../../engine/findings/types.ts";
import { uniqueBy } from "../../engine/lists.ts";
import PropertyForms from "../forms/PropertyForms.tsx";
import { useDescribeChanges } from "../schema/changes.ts";
import { Message } from "../widgets/Message.tsx";
import { Badge, ToneIcon } from "../widgets/Tone.tsx";
import { chipsKey } from "./chips.ts";
import { Highlighted } from "./Highlighted.tsx";
import type { Entry } from "./outline.ts";
import { TypeChips } from "./TypeChips.tsx";

interface Props {
  entry: Entry;
  search: RegExp | null;
  findings: Finding[];
  /** The headings of the two schemas. The second is null where there is only one. */
  headings: [string, string | null];
}

/** All details of one row, with nothing truncated. */
export function RowDetails({ entry, search, findings, headings }: Props): ReactNode {
  const { role, before, after, differences } = entry.node;
  const changes = useDescribeChanges()(differences);
  const textOf = (side: TreeSide | null): string | null => side && chipsKey(side) + side.constraints.join();
  const differs = headings[1] !== null && textOf(before) !== textOf(after);
  const description = before?.description ?? after?.description;
  const side = (shown: TreeSide | null, heading: string | null): ReactNode => (
    <div className="tree-facts">
      {heading && <span className="hint">{heading}:</span>}
      {shown ? <TypeChips search={search} side={shown} /> : <span className="hint">not there</span>}
      {shown?.constraints.map((text, index) => (
        <code key={index}>
          <Highlighted text={text} search={search} />
        </code>
      ))}
    </div>
  );
  return (
    <>
      {role === "group" ? (
        <p>
          No <code>$ref</code> leads to these from the schema itself.
        </p>
      ) : (
        side(before, differs ? headings[0] : null)
      )}
      {differs && role !== "group" && side(after, headings[1])}
      {changes.map(({ tone, label, message }, index) => (
        <p key={index}>
          <Badge tone={tone}>{label}</Badge> <Message text={message} />
        </p>
      ))}
      {uniqueBy(findings, ({ rule }) => rule).map((first) => (
        <p key={first.rule} className="tree-finding">
          <ToneIcon tone={first.severity} />
          <span>
            <Message text={first.message} /> <span className="hint">{alsoIn(first, findings)}</span>
          </span>
        </p>
      ))}
      {description && (
        <p className="tree-description">
          <Highlighted text={description} search={search} />
        </p>
      )}
      {after?.description && after.description !== description && (
        <p className="tree-description">
          <span className="hint">{headings[1]}:</span>{" "}
          <Highlighted text={after.description} search={search} />
        </p>
      )}
      {before && role !== "group" && <PropertyForms pointer={before.pointer} />}
      {before?.types?.length && !before.typeDeclared ? (
        <p className="hint">A dashed type follows from the schema, but is not declared.</p>
      ) : null}
    </>
  );
}

function alsoIn(first: Finding, findings: Finding[]): string {
  const clients = findings.flatMap(({ rule, client }) =>
    rule === first.rule && client && client !== first.client ? clientLabel(client) : [],
  );
  return clients.length > 0 ? `Also in ${[...new Set(clients)].join(", ")}.` : "";
}
