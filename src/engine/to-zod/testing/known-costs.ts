import type { Tool } from "../../catalog/types.ts";
import { isObject, type JsonObject } from "../../json/value.ts";
import { unusedDefinitions } from "../../schema/definitions.ts";
import { propertiesOf } from "../../schema/walk.ts";

/** Cases where clients have conflicting requirements. None is a default client, and docs/library.md lists each. */
interface KnownCost {
  name: string;
  /** Each as "RULE for CLIENT". */
  findings: string[];
  applies: (source: JsonObject, published: JsonObject) => boolean;
}

const hintedBeside =
  (keyword: string): KnownCost["applies"] =>
  (source, published) =>
    Object.entries(propertiesOf(published)).some(([key, argument]) => {
      const original = propertiesOf(source)[key];
      const wasTypeless = isObject(original) && original.type === undefined;
      return wasTypeless && isObject(argument) && "type" in argument && keyword in argument;
    });

const KNOWN_COSTS: KnownCost[] = [
  {
    name: "Moonshot, and Copilot CLI for Claude, do not take the `definitions` that SDK 1.x asks for",
    findings: ["moonshot/ref for moonshot", "copilot-cli/claude-ref-dangling for copilot-cli-anthropic"],
    applies: (_, published) => published.definitions !== undefined,
  },
  {
    name: "Moonshot rejects the hint beside an `anyOf`",
    findings: ["moonshot/type-beside-anyof for moonshot"],
    applies: hintedBeside("anyOf"),
  },
  {
    name: "OpenAI's strict mode rejects the hint beside a `$ref`",
    findings: [
      "openai-strict/ref-siblings for openai-strict",
      "openai-agents-python/strict for openai-agents-python-strict",
    ],
    applies: hintedBeside("$ref"),
  },
  {
    name: "The Python Agents SDK's strict mode no longer stops at an unused definition",
    findings: ["strict", "required-missing"].map(
      (rule) => `openai-agents-python/${rule} for openai-agents-python-strict`,
    ),
    applies: (source) => unusedDefinitions(source).length > 0,
  },
];

/** Splits the result of `addedFindings` into the names of known trade-offs and the unexplained findings. */
export function splitKnownCosts(
  added: string[],
  source: Tool,
  published: Tool,
): { costs: string[]; unexplained: string[] } {
  const isOf = ({ findings }: KnownCost, finding: string): boolean =>
    findings.some((known) => finding.includes(` ${known}:`));
  const paid = KNOWN_COSTS.filter(
    (cost) =>
      added.some((finding) => isOf(cost, finding)) && cost.applies(source.inputSchema, published.inputSchema),
  );
  return {
    costs: paid.map(({ name }) => name),
    unexplained: added.filter((finding) => !paid.some((cost) => isOf(cost, finding))),
  };
}
