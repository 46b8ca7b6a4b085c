import { TEXT_RESULT } from "../../rules/common-examples.ts";
import { tool } from "../../rules/examples.ts";
import { type ClientRule, HARMLESS, type Stage } from "../stage.ts";
import { framework } from "./packages.ts";

const resultGiven: ClientRule = {
  id: "google-genai/result",
  ...HARMLESS,
  title: "The model is given the whole result",
  summary:
    "The model is given the whole result, under `error` if it is one. A result that the MCP client rejects ends the run with an exception.",
  examples: { flags: { ...tool(), result: { ...TEXT_RESULT, isError: true } } },
  result(draft) {
    const whole = { content: [], ...draft.result };
    draft.given = draft.result.isError ? { error: whole } : whole;
  },
};

export const googleGenai: Stage = {
  label: "Google Gen AI SDK",
  ...framework("@google/genai"),
  about:
    "`mcpToTool` with automatic function calling. It sends names and schemas as they are, and checks no arguments.",
  rules: [resultGiven],
  javascript: true,
};
