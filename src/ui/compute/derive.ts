import { shallow } from "zustand/shallow";
import { BLANK_CASE, isOwnCatalog, NEW_CASE } from "../../case/case.ts";
import { type ClientId, hasAllClients } from "../../engine/clients/ids.ts";
import { pick } from "../../engine/json/value.ts";
import { fromEntry } from "../../runtime/entries.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { showsTool } from "../layout/scope.ts";
import type { OpenCase } from "../state/case-store.ts";
import { STORY_EXAMPLE } from "../story/examples.ts";
import { STORY_CLIENT } from "../story/steps.ts";
import { deriveAnalysis } from "./analysis.ts";
import { deriveCall } from "./call.ts";
import { deriveCatalog, deriveTypedSchemas } from "./catalog.ts";
import { addEffect } from "./effects.ts";
import { currentResults, NO_CODE, SETUP_OPTIONS, setupFor } from "./results.ts";

/** Keeps the results in sync with the open case. Each step reads those before it. */
export function deriveResults(): void {
  // Forget the code that ran when `codeScope` changes, so that a new link's code needs a new press of Run.
  addEffect(
    ({ codeScope }) => ({ codeScope }),
    (_, publish) => publish({ own: NO_CODE }),
  );
  deriveCatalog();
  deriveTypedSchemas();
  addEffect(
    ({ selection }, { own: { ran }, served, tools }) => ({
      ...pick(selection, ["converter", ...SETUP_OPTIONS]),
      ran,
      // The server's validators apply only while its tools are unedited.
      served:
        selection.converter === "none" && tools.every(({ key }) => served?.toolKeys.has(key))
          ? served
          : undefined,
    }),
    ({ converter, ran, served, ...options }, publish) => {
      const setup = setupFor(options, converter, ran);
      publish({
        setup: setup && served ? { ...setup, serverKey: served.key } : setup,
        observed: isOwnCatalog(converter) ? ran[converter]?.inside : served?.tools,
      });
    },
  );
  // Run pasted code again when the chosen zod or SDK changes.
  addEffect(
    ({ selection: { zod, sdk } }, { own: { ran } }) => ({ zod, sdk, ran }),
    async ({ zod, sdk, ran }) => {
      const stale = Object.values(ran).find((each) => each.zod !== zod || (each.inside && each.sdk !== sdk));
      if (stale) await (await import("./own-code.ts")).runOwnCode(stale.id, stale.code);
    },
  );
  addEffect(
    (open, { tools }) => ({
      chosen: open.selection.clients,
      extra:
        isInStory(open) || (showsTool(open) && !open.selection.shownFinding) ? open.selection.client : null,
      tools,
    }),
    ({ chosen, extra, tools }, publish) => {
      const followsFormat =
        hasAllClients(chosen) || [NEW_CASE, BLANK_CASE].some(({ clients }) => shallow(chosen, clients));
      const clients = [
        ...new Set([...chosen, ...(followsFormat ? writtenFor(tools) : []), ...(extra ? [extra] : [])]),
      ];
      // Publish only a changed list, because each new list restarts the analysis.
      if (!shallow(clients, currentResults().clients)) publish({ clients });
    },
  );
  deriveAnalysis();
  deriveCall();
  addEffect(
    (_, { call, catalog, schemaProblems, tool, setup }) => {
      const problem = call.problem ?? call.error ?? catalog.problem ?? schemaProblems[0];
      return { hasAnswer: Boolean(call.result || problem || (catalog.summary && !(tool && setup))) };
    },
    // Set this a moment later, so that the verdict is painted before large scripts are fetched.
    ({ hasAnswer }, publish) => void (hasAnswer && setTimeout(() => publish({ hasFirstVerdict: true }), 60)),
  );
}

/** The story's bug needs an older client, so the views of its whole catalog check that one too. */
function isInStory({ work, selection: { client, converter } }: OpenCase): boolean {
  return work.catalogName === STORY_EXAMPLE.file && client === STORY_CLIENT && !isOwnCatalog(converter);
}

/** The clients whose own schema format the tools use. A text search first avoids parsing most tools. */
function writtenFor(tools: ToolEntry[]): ClientId[] {
  return tools
    .filter(({ json }) => json.includes('"writtenFor"'))
    .flatMap((tool) => fromEntry(tool).writtenFor ?? []);
}
