import { Copy } from "lucide-react";
import { type ReactNode, useCallback } from "react";
import { isOwnCode } from "../../case/case.ts";
import { CONVERTER_SUMMARIES } from "../../engine/hosts/converters/ids.ts";
import { useResults } from "../compute/results.ts";
import { useTask } from "../compute/useTask.ts";
import { foreground } from "../compute/workers.ts";
import { Editor } from "../editor/Editor.tsx";
import { copyText } from "../share/copy.ts";
import { setSelection, useSelection } from "../state/case-store.ts";
import { Empty } from "../widgets/Empty.tsx";
import { Message } from "../widgets/Message.tsx";

/** The zod source that does to this tool what the converter does. */
export default function CodeView(): ReactNode {
  const { tool, setup } = useResults("tool", "setup");
  const { converter } = useSelection("converter");
  const { value = "", error } = useTask(
    useCallback(
      (signal) => (tool && setup ? foreground.request("code", { tool, setup }, { signal }) : null),
      [tool, setup],
    ),
  );

  if (converter === "none" || isOwnCode(converter)) {
    return (
      <Empty
        title={
          converter === "none"
            ? "With no converter, there is no zod to show"
            : "Your converter is its own code"
        }
      >
        <button
          type="button"
          className="button"
          onClick={() => setSelection({ converter: "faithful", stages: null })}
        >
          Show the faithful conversion
        </button>
      </Empty>
    );
  }
  if (error) {
    return (
      <Empty tone="error" title={`${converter} cannot convert this tool`}>
        <p role="alert" data-testid="error">
          <Message text={error} />
        </p>
      </Empty>
    );
  }
  return (
    <div className="view" data-testid="zod-code">
      <div className="toolbar">
        <span className="hint grow">
          <code>{converter}</code> {CONVERTER_SUMMARIES[converter]}
        </span>
        <button type="button" className="button small" onClick={() => void copyText("The code", value)}>
          <Copy aria-hidden />
          Copy
        </button>
      </div>
      <Editor
        documentKey={`zod source ${tool?.name}`}
        label="zod source"
        language="typescript"
        value={value}
      />
    </div>
  );
}
