import type { ReactNode } from "react";
import { clientLabel } from "../../engine/clients/ids.ts";
import type { StageInfo } from "../../engine/clients/types.ts";
import { changesOf } from "../../engine/pipeline/changes.ts";
import type { ArgumentChange, CallResult } from "../../engine/pipeline/types.ts";
import { isResult, useResults } from "../compute/results.ts";
import { useSelection } from "../state/case-store.ts";
import { toneOf } from "../verdict/outcome.ts";
import { FiringSources } from "../widgets/EvidenceList.tsx";
import { JsonBlock } from "../widgets/JsonBlock.tsx";
import { PayloadStep, type StepsProps } from "./PayloadStep.tsx";
import { IssueList, RouteStages, Step } from "./Step.tsx";

interface Props {
  result: CallResult | undefined;
}

const CHANGE_WORDS: Record<ArgumentChange["kind"], string> = {
  stringified: "a string",
  coerced: "another type",
  stripped: "a key less",
  defaulted: "a default",
  changed: "another value",
  rounded: "a rounded number",
};

/** Shows each step of a call on its way from the model to the tool's handler. */
export function CallSteps({ instead }: StepsProps): ReactNode {
  const { call, inspection } = useResults("call", "inspection");
  const { converter } = useSelection("converter");
  const result = call.result && !isResult(call.result) ? call.result : undefined;
  return (
    <>
      <PayloadStep
        title="Model wrote"
        label="Call arguments"
        isValid={result?.intendedValid}
        issues={result?.intendedIssues}
        rejected={result?.rejection?.issues}
        completeFrom={inspection.value?.source}
      />
      {instead ?? (
        <>
          <ClientStep result={result} stages={inspection.value?.view?.stages ?? []} />
          <ServerStep result={result} usesZod={converter !== "none"} />
          <HandlerStep result={result} />
        </>
      )}
    </>
  );
}

function ClientStep({ result, stages }: Props & { stages: StageInfo[] }): ReactNode {
  const step = { number: 2, title: "Client sent" };
  if (!result) return <Step {...step} tone="waiting" status="" />;
  const changes = changesOf(result, "intended", "sent");
  const [change] = changes;
  const status = change ? CHANGE_WORDS[change.kind] : "the same";
  return (
    <Step
      {...step}
      tone={result.sent ? (change ? "warning" : "ok") : "error"}
      status={result.sent ? status : "nothing"}
    >
      <RouteStages
        stages={stages.toReversed()}
        responsible={change || !result.sent ? result.firings.map(({ stage }) => stage) : []}
        tone={result.sent ? "warning" : "error"}
      />
      {result.sent && (
        <JsonBlock
          label="Arguments sent"
          value={result.sent}
          digits={result.digits?.sent}
          marked={changes.map(({ path }) => path)}
          tone="warning"
        />
      )}
      {result.firings.length > 0 ? (
        <FiringSources firings={result.firings} />
      ) : (
        !result.sent && <p className="step-text">The tool never reaches {clientLabel(result.client)}.</p>
      )}
    </Step>
  );
}

function ServerStep({ result, usesZod }: Props & { usesZod: boolean }): ReactNode {
  const step = { number: 3, title: usesZod ? "zod" : "Server" };
  if (!result) return <Step {...step} tone="waiting" status="" />;
  if (!result.sent) return <Step {...step} tone="neutral" status="never ran" />;
  if (result.rejection) {
    return (
      <Step {...step} tone="error" status="rejected it">
        <pre className="rejection">{result.rejection.text}</pre>
        {usesZod && <p className="step-note">The SDK's own words.</p>}
      </Step>
    );
  }
  const untouched = changesOf(result, "sent", "received").length === 0;
  return <Step {...step} tone="ok" status="passed it" text={describePass(result, usesZod, untouched)} />;
}

function describePass({ receivedValid }: CallResult, usesZod: boolean, untouched: boolean): string {
  if (!usesZod) return "With no converter, the source schema does the server's check.";
  if (receivedValid === false)
    return "The real zod schema accepts this, so nothing stops it before the handler.";
  return `The real zod schema accepts this, and ${untouched ? "hands it on unchanged" : "changes it on the way"}.`;
}

function HandlerStep({ result }: Props): ReactNode {
  const step = { number: 4, title: "Handler got" };
  if (!result) return <Step {...step} tone="waiting" status="" />;
  if (!result.received)
    return <Step {...step} tone="neutral" status="nothing" text="The handler never runs." />;
  const [change] = result.changes;
  const unchanged = result.receivedValid === false ? "an invalid call" : "the call";
  const marked = [...result.changes, ...result.receivedIssues].map(({ path }) => path);
  return (
    <Step {...step} tone={toneOf(result)} status={change ? CHANGE_WORDS[change.kind] : unchanged}>
      <JsonBlock
        label="Arguments received"
        value={result.received}
        digits={result.digits?.received}
        marked={marked}
        tone={toneOf(result)}
      />
      <IssueList issues={result.receivedIssues} />
    </Step>
  );
}
