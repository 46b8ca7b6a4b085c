import type { Tool } from "../../catalog/types.ts";
import { valueAt } from "../../json/pointer.ts";
import { tool } from "../../rules/examples.ts";
import { HARMLESS, type RulePart } from "../stage.ts";

function isAppOnly({ extras }: Tool): boolean {
  const visibility = extras?._meta && valueAt(extras, "/_meta/ui/visibility");
  return Array.isArray(visibility) && !visibility.includes("model");
}

/** For a client that hides a tool of an MCP App from the model. The rules after this one skip such a tool. */
export const APP_ONLY = {
  ...HARMLESS,
  title: "A tool whose `_meta.ui.visibility` lacks `model` is left out, as MCP Apps asks",
  examples: {
    flags: tool({ _meta: { ui: { visibility: ["app"] } } }),
    passes: tool({ _meta: { ui: { visibility: ["app", "model"] } } }),
  },
  withholds: isAppOnly,
  tool: (_, view) =>
    isAppOnly(view.tool)
      ? view.withhold("does not show this tool to the model, because its `_meta` keeps it for apps")
      : undefined,
} satisfies RulePart;
