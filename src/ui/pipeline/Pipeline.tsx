import type { ReactNode } from "react";
import { useSelectedStage } from "../schema/stages.ts";
import { setSelection, useSelection } from "../state/case-store.ts";
import { navigate } from "../state/history.ts";
import { Select } from "../widgets/controls.tsx";
import { Message, ToneIcon } from "../widgets/feedback.tsx";
import { useEffects } from "./effects.ts";
import { useNodes } from "./nodes.ts";
import "./pipeline.css";

/** The way of a schema from the source to the model. The compact form is for a whole catalog, and ends at the server. */
export function Pipeline({ compact = false }: { compact?: boolean }): ReactNode {
  const { view } = useSelection("view");
  const { effectOf, pending } = useEffects(!compact);
  const selected = useSelectedStage();
  const showsStage = view === "schema" || view === "tree";
  const items = useNodes(compact).map((node) => {
    const { key, stage, name, detail, choice, isPassive } = node;
    const { tone, text } = effectOf(node);
    const Name = isPassive || compact ? "span" : "button";
    const show = (): void => {
      if (showsStage) setSelection({ stages: ["source", stage] });
      else if (!compact) navigate({ stages: ["source", stage], view: "schema" });
    };
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents: the keyboard presses the button inside, whose click arrives here.
      <li
        key={key}
        data-testid="pipeline-stage"
        data-tone={compact ? undefined : (tone ?? "neutral")}
        aria-current={showsStage && stage === selected ? "step" : undefined}
        onClick={({ target }) => (target as Element).closest("select") || show()}
      >
        <div className="pipeline-node">
          <Name className="pipeline-name">
            {name} {detail && <small>{detail}</small>}
          </Name>
          {choice && <Select quiet label={key} title={key} {...choice} />}
        </div>
        <p className="pipeline-effect" hidden={compact}>
          {tone && <ToneIcon tone={tone} />}
          <Message text={text} />
        </p>
      </li>
    );
  });
  return (
    <ol className="pipeline" aria-label="Pipeline" data-testid="pipeline" aria-busy={pending}>
      {items}
    </ol>
  );
}
