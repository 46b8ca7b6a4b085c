import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import type { TreeSide } from "../../engine/diff/types.ts";
import { describeDifference, worstFirst } from "../schema/difference-kinds.ts";
import { Badge } from "../widgets/Tone.tsx";
import type { Row } from "./rows.ts";

const UNION_WORDS = { oneOf: "one of", anyOf: "any of", allOf: "all of" };

/** The cells of one row: its name, what each schema says there, and what changed. */
export function TreeRow({ row: { node, level, expanded } }: { row: Row }): ReactNode {
  const changes = worstFirst(node.differences).map(describeDifference);
  const [worst] = changes;
  return (
    <>
      <span className="tree-name" data-role={node.role} style={{ paddingLeft: (level - 1) * 14 }}>
        <span className="twisty" data-expanded={expanded}>
          {expanded !== undefined && <ChevronRight aria-hidden />}
        </span>
        <span title={node.label}>{node.label}</span>
        {node.cut && <span className="chip">more, not shown</span>}
      </span>
      <Side side={node.before} name="before" />
      <Side side={node.after} name="after" />
      <span className="tree-changes">
        {worst && <Badge tone={worst.tone}>{worst.label}</Badge>}
        {changes.length > 1 && <span className="hint">+{changes.length - 1}</span>}
      </span>
    </>
  );
}

function Side({ side, name }: { side: TreeSide | null; name: string }): ReactNode {
  return (
    <span className="tree-side" title={side?.description ?? undefined}>
      <span className="visually-hidden">{name}: </span>
      {side ? <Facts side={side} /> : <span className="hint">not there</span>}
    </span>
  );
}

function Facts({ side }: { side: TreeSide }): ReactNode {
  const { types, typeDeclared, union, ref, cycle, dangling, required, constraints } = side;
  return (
    <>
      {union && <span className="chip">{UNION_WORDS[union]}</span>}
      {(types ?? ["no type"]).map((type) => (
        <span
          key={type}
          className="chip type"
          data-type={type}
          data-implied={!typeDeclared}
          title={types && !typeDeclared ? "It follows from the schema, which does not say `type`" : undefined}
        >
          {type}
        </span>
      ))}
      {types?.length === 0 && <span className="chip">nothing</span>}
      {required && <span className="required">required</span>}
      {ref !== null && (
        <span className="chip ref" title={ref} data-tone={dangling ? "error" : undefined}>
          {dangling ? "missing" : cycle ? "↻ cycle" : "$ref"} {ref}
        </span>
      )}
      <span className="hint">{constraints}</span>
    </>
  );
}
