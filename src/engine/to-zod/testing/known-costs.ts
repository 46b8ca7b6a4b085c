import type { Tool } from "../../catalog/types.ts";
import { isObject, type JsonObject } from "../../json/value.ts";
import { propertiesOf } from "../../schema/walk.ts";

/** Cases where clients have conflicting requirements. None is a default client, and docs/library.md lists each. */
interface KnownCost {
  name: string;
  rule: string;
  client: string;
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
    name: "Moonshot rejects the `definitions` of the draft that SDK 1.x asks for",
    rule: "moonshot/ref",
    client: "moonshot",
    applies: (_, published) => published.definitions !== undefined,
  },
  {
    name: "Moonshot rejects the hint beside an `anyOf`",
    rule: "moonshot/type-beside-anyof",
    client: "moonshot",
    applies: hintedBeside("anyOf"),
  },
  {
    name: "OpenAI's strict mode rejects the hint beside a `$ref`",
    rule: "openai-strict/ref-siblings",
    client: "openai-strict",
    applies: hintedBeside("$ref"),
  },
];

/** Splits the result of `addedFindings` into the names of known trade-offs and the unexplained findings. */
export function splitKnownCosts(
  added: string[],
  source: Tool,
  published: Tool,
): { costs: string[]; unexplained: string[] } {
  const isOf = ({ rule, client }: KnownCost, finding: string): boolean =>
    finding.includes(` ${rule} for ${client}:`);
  const paid = KNOWN_COSTS.filter(
    (cost) =>
      added.some((finding) => isOf(cost, finding)) && cost.applies(source.inputSchema, published.inputSchema),
  );
  return {
    costs: paid.map(({ name }) => name),
    unexplained: added.filter((finding) => !paid.some((cost) => isOf(cost, finding))),
  };
}
