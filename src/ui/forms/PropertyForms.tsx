import type { ReactNode } from "react";
import { clientLabel, isClient } from "../../engine/clients/ids.ts";
import { formatPath } from "../../engine/json/pointer.ts";
import type { PropertyForm } from "../../engine/pipeline/follow.ts";
import { count } from "../../engine/text.ts";
import { blockersOfCall, useHasUnappliedEdit, useResults } from "../compute/results.ts";
import { useRequest } from "../compute/tasks.ts";
import { background } from "../compute/workers.ts";
import { type Change, useDescribeChanges } from "../schema/changes.ts";
import { useExampleDespiteList } from "../schema/stages.ts";
import { setSelection, useSelection } from "../state/case-store.ts";
import { Segments } from "../widgets/controls.tsx";
import { Badge, Message, type Tone } from "../widgets/feedback.tsx";
import { JsonBlock } from "../widgets/JsonBlock.tsx";
import "./forms.css";

type Description = { tone: Tone; label: string; text: string };

/** The distinct forms in which models see the selected property, each with its clients. */
export default function PropertyForms(props: { pointer?: string }): ReactNode {
  const { tool, setup, clients, analysis } = useResults("tool", "setup", "clients", "analysis");
  const { client: shown, direction, focus } = useSelection("client", "direction", "focus");
  const describe = useDescribeChanges();
  const pointer = props.pointer ?? focus?.pointer ?? "";
  const blockers = blockersOfCall(analysis, tool);
  const shownFinding = useExampleDespiteList();
  const params = tool &&
    setup && { tool, setup, shownFinding, clients: clients.filter(isClient), pointer, blockers };
  const { value, error } = useRequest(background, "forms", direction === "input" && params);
  if (useHasUnappliedEdit()) return <p className="forms hint">Finish your edit to compare clients.</p>;
  if (!value) return error && <p className="forms hint">The clients could not be compared. {error}</p>;
  const name = value.path.length > 0 ? `\`${formatPath(value.path)}\`` : "The whole schema";
  return (
    <section className="forms" aria-label="In every client">
      <Message as="h2" text={`${name} in every client: ${count(value.forms.length, "form")}`} />
      {value.forms.map((form) => {
        const { tone, label, text } = describeForm(form, describe(form.differences, form.clients));
        return (
          <article key={form.clients[0]} data-tone={tone}>
            <p>
              <Badge tone={tone}>{label}</Badge> <Message text={text} />
            </p>
            {value.path.length > 0 &&
              form.schemas?.map((schema, at) => (
                <JsonBlock key={at} label={at ? "Its definition" : "Schema"} value={schema} maxLines={12} />
              ))}
            <Segments
              className="form-clients"
              label="Clients"
              value={shown}
              options={form.clients.map((id) => [id, clientLabel(id)])}
              onChange={(client) => setSelection({ client })}
            />
          </article>
        );
      })}
    </section>
  );
}

function describeForm({ schemas, isAsWritten }: PropertyForm, changes: Change[]): Description {
  if (!schemas) return { tone: "error", label: "no tool", text: "The tool is rejected or dropped." };
  if (schemas.length === 0)
    return { tone: "warning", label: "left out", text: "The model is not told of it." };
  const [worst, ...others] = changes;
  if (!worst && isAsWritten) return { tone: "neutral", label: "as written", text: "" };
  if (!worst) return { tone: "neutral", label: "rewritten", text: "It means the same." };
  const more = others.length > 0 ? ` And ${count(others.length, "other change")}.` : "";
  return { ...worst, text: worst.message + more };
}
