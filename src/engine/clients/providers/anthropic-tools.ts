import type { Stage } from "../stage.ts";
import { anthropic } from "./anthropic.ts";

export const anthropicTools: Stage = {
  ...anthropic,
  about: "Only its checks of a request's tools, for a client whose own rules say how Claude writes calls.",
  rules: anthropic.rules.filter(({ harm }) => harm === "request-refused"),
  certainty: "observed",
};
