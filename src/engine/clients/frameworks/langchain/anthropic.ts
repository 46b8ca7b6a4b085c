import { COMBINATORS } from "../../../schema/walk.ts";
import { ROOT_UNION_ADVICE } from "../../refusals.ts";
import type { ClientRule } from "../../rule.ts";
import type { Stage } from "../../stage.ts";
import { codeList } from "../../wording.ts";
import { seenIn, versionsOf } from "../packages.ts";

const rootCombinatorDropped: ClientRule = {
  id: "langchain/anthropic-root-combinator",
  cause: "root-union",
  title: "A tool with a root combinator is dropped",
  summary: "A tool whose root has `anyOf`, `oneOf` or `allOf` is left out of the request, with no message.",
  advice: ROOT_UNION_ADVICE,
  ...seenIn("@langchain/anthropic"),
  tool(schema, view): undefined {
    const found = COMBINATORS.filter((keyword) => keyword in schema);
    if (found.length > 0) view.block("tool-dropped", () => `its root has ${codeList(found)}`);
  },
};

export const langchainAnthropic: Stage = {
  label: "LangChain for Anthropic",
  kind: "framework",
  version: versionsOf("@langchain/anthropic"),
  about: "`ChatAnthropic`, without `strict`.",
  rules: [rootCombinatorDropped],
  certainty: "observed",
  resultCertainty: "observed",
};
