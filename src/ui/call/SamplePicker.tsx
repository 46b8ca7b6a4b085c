import { type ReactNode, useCallback, useMemo } from "react";
import type { ToolEntry } from "../../runtime/messages.ts";
import { useTask } from "../compute/useTask.ts";
import { background } from "../compute/workers.ts";
import { showDialog } from "../layout/dialogs.ts";
import { edit, select, withPayload } from "../state/case-store.ts";
import { useWorkspace } from "../state/workspace.ts";
import { printJson } from "../widgets/print-json.ts";

interface Choice {
  group: string;
  name: string;
  payload: string;
}

const OWN = "Yours";

export function SamplePicker({ tool }: { tool: ToolEntry }): ReactNode {
  const { state, call, settled } = useWorkspace();
  const generated = useTask(
    useCallback(
      (signal) => (settled ? background.request("samples", tool, { signal, urgent: true }) : null),
      [tool, settled],
    ),
  ).value;
  const choices = useMemo(
    (): Choice[] => [
      ...state.samples
        .filter((sample) => sample.tool === tool.name)
        .map((sample) => ({ ...sample, group: OWN })),
      ...(generated ?? []).map(({ name, valid, arguments: args }) => ({
        name,
        group: valid === null ? "Undecided by the source schema" : valid ? "Valid" : "Invalid",
        payload: printJson(args).text,
      })),
    ],
    [state.samples, generated, tool.name],
  );
  const options = useMemo(() => optionsOf(choices), [choices]);
  const index = choices.findIndex(({ payload }) => payload === call.payload);
  const chosen = choices[index];

  const isTyped = state.payloads.some((payload) => payload.tool === tool.name);

  const remove = (name: string): void =>
    edit({ samples: state.samples.filter((sample) => sample.tool !== tool.name || sample.name !== name) });
  return (
    <div className="actions samples">
      <span className="select">
        <span aria-hidden>Sample</span>
        <select
          aria-label="Sample"
          value={index}
          onChange={({ target }) =>
            select({ payloads: withPayload(tool.name, choices[Number(target.value)]?.payload ?? "{}") })
          }
        >
          {!chosen && (
            <option value={-1}>{generated ? (isTyped ? "This call" : "Starting call") : "…"}</option>
          )}
          {options}
        </select>
      </span>
      {chosen?.group === OWN ? (
        <button type="button" className="button small quiet" onClick={() => remove(chosen.name)}>
          Delete sample
        </button>
      ) : (
        <button
          type="button"
          className="button small quiet"
          onClick={() => showDialog({ kind: "save-sample" })}
        >
          Save as sample
        </button>
      )}
      {generated?.every(({ valid }) => valid === false) && (
        <span className="hint">No valid sample could be made for this schema.</span>
      )}
    </div>
  );
}

function optionsOf(choices: Choice[]): ReactNode {
  const numbered = choices.map((choice, number) => ({ ...choice, number }));
  return [...new Set(choices.map(({ group }) => group))].map((group) => (
    <optgroup key={group} label={group}>
      {numbered
        .filter((choice) => choice.group === group)
        .map(({ name, number }) => (
          <option key={number} value={number}>
            {name.replaceAll("`", "")}
          </option>
        ))}
    </optgroup>
  ));
}
