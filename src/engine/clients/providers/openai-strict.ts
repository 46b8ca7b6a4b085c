import { isObject, listOf } from "../../json/value.ts";
import { POINT, POINT_DEFS, POINT_REF } from "../../rules/common-examples.ts";
import { cite, reported, reproduced } from "../../rules/evidence.ts";
import { args, closedObject, input, NUMBER, numberEnum, STRING } from "../../rules/examples.ts";
import { forEachSubschema, propertiesOf, type Schema } from "../../schema/walk.ts";
import { code, codeList } from "../../text.ts";
import { hasType, keywordSet, optionalNames } from "../keywords.ts";
import { rejections } from "../rejections.ts";
import { bareObject, formatOutside, lookaround, rejects, typeless, undeclaredRequired } from "./detectors.ts";
import { booleanRejected, overLimit, PATTERN_ADVICE, UNCONFIRMED_REJECTION } from "./parts.ts";

const DOCS = cite("vendor-docs", "https://developers.openai.com/api/docs/guides/structured-outputs", "2026");
const TRANSFORM = cite(
  "source-read",
  "openai/openai-node/blob/0a9735fe8dfbba532b40414514a72e50cba5ef13/src/lib/transform.ts",
  "what the SDK cannot make strict",
);

const FORMATS = keywordSet("date-time time date duration email hostname ipv4 ipv6 uuid");
const NOT_STRICT = keywordSet(
  "allOf oneOf not if then else dependentRequired dependentSchemas dependencies propertyNames patternProperties " +
    "unevaluatedProperties prefixItems uniqueItems contains unevaluatedItems contentSchema",
);

export const OPENAI_STRICT_RULES = rejections([
  {
    id: "openai-strict/closed-objects",
    cause: "strict-mode",
    title: "Strict mode needs closed objects",
    summary:
      "Every object must have `additionalProperties: false` and require exactly its keys, and the root cannot have `anyOf`, `enum` or `const`.",
    advice:
      "Close the object and require every key, with null for those that are optional; or leave strict mode off.",
    errors: [
      /'additionalProperties' is required to be supplied and to be false/,
      /'required' is required to be supplied and to be an array including every key(?: in properties\. (?:Missing|Extra required key) '(?<value>[^']+)')?/,
    ],
    evidence: [DOCS, TRANSFORM],
    examples: { flags: input(POINT), passes: input(closedObject({ x: NUMBER })) },
    enter(node, view) {
      const atRoot = view.keyword === "" ? ["anyOf", "enum", "const"].filter((each) => each in node) : [];
      const cause = node.anyOf ? "root-union" : "unsupported-keyword";
      if (atRoot.length > 0) return view.block(`the root has ${codeList(atRoot)}`, { cause });
      if (!(node.type ? hasType(node, "object") : node.properties)) return undefined;
      if (node.additionalProperties !== false)
        return view.block((at) => `${at} lacks \`additionalProperties: false\``);
      const optional = optionalNames(node);
      if (optional.length === 0) return rejects(undeclaredRequired)(node, view);
      return view.block((at) => `${at} does not require ${codeList(optional)}`);
    },
  },
  {
    id: "openai-strict/keywords",
    cause: "strict-mode",
    title: "Strict mode rejects a keyword",
    summary:
      "`oneOf`, `allOf`, `not`, conditions, dependencies, `propertyNames`, `patternProperties`, `prefixItems`, `uniqueItems`, `contains`, `contentSchema` and the `unevaluated` keywords fail a strict request.",
    advice: "Write `anyOf` for `oneOf` and check the rest in the handler, or leave strict mode off.",
    errors: [/'(?<keyword>\w+)' is not permitted/],
    evidence: [
      DOCS,
      TRANSFORM,
      reported("can1357/oh-my-pi/issues/920", "2026"),
      reported("can1357/oh-my-pi/issues/209", "2026"),
    ],
    examples: args({ oneOf: [STRING, NUMBER] }, { anyOf: [STRING, NUMBER] }),
    enter(node, view): undefined {
      const found = Object.keys(node).filter((keyword) => NOT_STRICT.has(keyword));
      if (found.length > 0) view.block((at) => `${at} has ${codeList(found)}`, { keywords: found });
    },
  },
  {
    id: "openai-strict/boolean-schema",
    ...booleanRejected("properties", "items", "anyOf", "$defs", "definitions"),
    title: "Strict mode rejects `true` or `false` as a schema",
    evidence: [TRANSFORM],
  },
  {
    id: "openai-strict/bare-object",
    cause: "bare-object",
    title: "A root with no `properties` fails a strict request",
    advice: "Add `properties: {}`.",
    errors: [/object schema missing properties/],
    evidence: [
      reported("kagent-dev/kagent/issues/1888", "2026"),
      reported("openai/openai-agents-python/issues/449", "2025-04"),
    ],
    tool: rejects(bareObject),
  },
  {
    id: "openai-strict/lookaround",
    cause: "advanced-pattern",
    title: "Strict mode rejects a lookaround",
    summary:
      "A lookahead or lookbehind in a `pattern`, as zod writes for an e-mail address, fails a strict request.",
    advice: PATTERN_ADVICE,
    errors: [/regex lookaround is not supported/],
    evidence: [
      reproduced("vercel/ai/pull/21037", "2026-09"),
      reported("existential-birds/daydream/issues/304", "2026-08"),
    ],
    enter: rejects(lookaround),
  },
  {
    id: "openai-strict/format",
    cause: "unknown-format",
    title: "Strict mode rejects a `format`",
    summary: `A string's \`format\` fails a strict request unless it is one of ${[...FORMATS].map(code).join(", ")}.`,
    errors: [/'(?<value>[\w-]+)' is not a valid (?<keyword>format)/],
    evidence: [
      DOCS,
      reported("can1357/oh-my-pi/issues/206", "2026-02"),
      reported("tailcallhq/forgecode/issues/2974", "2026-04"),
    ],
    enter: rejects((node) => hasType(node, "string") && formatOutside(FORMATS, node)),
  },
  {
    id: "openai-strict/ref-siblings",
    cause: "keyword-beside-ref",
    title: "Strict mode rejects a keyword beside `$ref`",
    summary: "A `$ref` must stand alone, but Pydantic writes a field's `description` next to it.",
    errors: [/\$ref cannot have keywords \{'(?<keyword>[\w$]+)'/],
    evidence: [
      reported("vectorize-io/hindsight/pull/3944", "2026-08"),
      reported("camel-ai/camel/issues/3001", "2025-08"),
    ],
    examples: args({ ...POINT_REF, description: "Where." }, POINT_REF, POINT_DEFS),
    enter: rejects((node, view) => {
      if (node.$ref === undefined || view.keyword === "") return false;
      const others = Object.keys(node).filter((keyword) => keyword !== "$ref");
      return others.length > 0 && ((at) => `${at} has ${codeList(others)} beside its \`$ref\``);
    }),
  },
  {
    id: "openai-strict/typeless",
    ...UNCONFIRMED_REJECTION,
    cause: "untyped",
    title: "Strict mode may need a `type`",
    summary:
      "A schema with no `type`, `$ref` or union is reported to fail a strict request. The documentation is silent, so the simulated request goes through.",
    errors: [/schema must have a 'type' key/],
    evidence: [reported("moltis-org/moltis/issues/694", "2026-04")],
    enter: rejects(typeless),
  },
  {
    id: "openai-strict/size",
    cause: "large-schema",
    title: "The schema is too large for strict mode",
    summary:
      "A schema holds at most 5,000 properties, 10 levels, 1,000 enum values and 120,000 characters of names and values.",
    advice: "Split the tool, or leave strict mode off.",
    errors: [/levels of nesting exceeds limit/, /Expected at most \d+ (?:enum values|object properties)/],
    evidence: [DOCS],
    examples: args(numberEnum(1001), numberEnum(1000)),
    tool(schema, view): undefined {
      const size = { properties: 0, levels: 0, values: 0, characters: 0 };
      const measure = (node: Schema, outerLevel: number): void => {
        if (!isObject(node)) return;
        const names = Object.keys(propertiesOf(node));
        const level = outerLevel + (names.length > 0 ? 1 : 0);
        const values = listOf(node.enum);
        const texts = [...names, ...Object.keys(node.$defs ?? {}), ...values, node.const];
        size.properties += names.length;
        size.levels = Math.max(size.levels, level);
        size.values += values.length;
        for (const text of texts) if (typeof text === "string") size.characters += text.length;
        forEachSubschema(node, (child) => measure(child, level));
      };
      measure(schema, 0);
      const excess = overLimit(
        [size.properties, 5000, "properties"],
        [size.levels, 10, "levels"],
        [size.values, 1000, "enum values"],
        [size.characters, 120_000, "characters of names and values"],
      );
      if (excess) view.block(`this tool has ${excess}`);
    },
  },
]);
