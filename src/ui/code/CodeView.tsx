import { Copy } from "lucide-react";
import type { ReactNode } from "react";
import { isOwnCode } from "../../case/case.ts";
import { CONVERTER_SUMMARIES } from "../../engine/hosts/converters/ids.ts";
import { useResults } from "../compute/results.ts";
import { useRequest } from "../compute/tasks.ts";
import { foreground } from "../compute/workers.ts";
import { Editor } from "../editor/Editor.tsx";
import { copyText } from "../share/copy.ts";
import { chooseConverter, useSelection } from "../state/case-store.ts";
import { Button } from "../widgets/controls.tsx";
import { Empty } from "../widgets/feedback.tsx";

/** Shows zod source code that is equivalent to the converter's output for the selected tool. */
export default function CodeView(): ReactNode {
  const { tool, setup } = useResults("tool", "setup");
  const { converter, direction: side } = useSelection("converter", "direction");
  const { value = "", error } = useRequest(foreground, "code", tool && setup && { tool, setup, side });

  if (converter === "none" || isOwnCode(converter)) {
    const title =
      converter === "none" ? "With no converter, there is no zod to show" : "Your converter is its own code";
    return (
      <Empty title={title}>
        <Button large label="Show the faithful conversion" onClick={() => chooseConverter("faithful")} />
      </Empty>
    );
  }
  if (error) return <Empty tone="error" title={`${converter} cannot convert this tool`} error={error} />;
  return (
    <div className="view" data-testid="zod-code">
      <div className="toolbar">
        <span className="hint grow">
          <code>{converter}</code> {CONVERTER_SUMMARIES[converter]}
        </span>
        <Button icon={Copy} label="Copy" onClick={() => void copyText("The code", value)} />
      </div>
      <Editor
        documentKey={`zod source ${side} ${tool?.name}`}
        label="zod source"
        language="typescript"
        value={value}
      />
    </div>
  );
}
