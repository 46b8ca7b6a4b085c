import { isObject, listOf } from "../../json/value.ts";
import { DEFINITIONS_REF, POINT, POINT_DEFS, POINT_REF } from "../../rules/common-examples.ts";
import { cite, reported } from "../../rules/evidence.ts";
import { args, numberEnum, STRING } from "../../rules/examples.ts";
import { propertiesOf, walkSchema } from "../../schema/walk.ts";
import { code, codeList } from "../../text.ts";
import type { Clause } from "../drafts.ts";
import { bytesOf, keywordSet } from "../keywords.ts";
import { rejections } from "../rejections.ts";
import type { Stage } from "../stage.ts";
import {
  type Detector,
  danglingRef,
  emptyChoice,
  rejects,
  targetOf,
  tuple,
  typeless,
  undeclaredRequired,
} from "./detectors.ts";
import { booleanRejected, lacksType, overLimit, ROOT_NOT_OBJECT, unknownWhere } from "./parts.ts";

const VALIDATOR = cite(
  "vendor-docs",
  "MoonshotAI/walle/blob/d2dbe4a3c7cb717a261afb44d045c8d14ef70173/docs/validation-principles.md",
  "the vendor's validator, 2026",
);
const PROBED = reported("vercel/ai/pull/18921", "2026-08");

const refOutsideDefs: Detector = ({ $ref }) =>
  typeof $ref === "string" &&
  $ref !== "#" &&
  !$ref.startsWith("#/$defs/") &&
  ((at) => `the \`$ref\` of ${at} is ${code($ref)}, which is not under \`#/$defs/\``);

const repeatedBesideRef: Detector = (node, view) => {
  const target = targetOf(node, view);
  const repeated = Object.keys(node).filter((keyword) => keyword !== "$ref" && keyword in target);
  return (
    target !== node &&
    repeated.length > 0 &&
    ((at) => `${at} has ${codeList(repeated)} both beside its \`$ref\` and in the definition`)
  );
};

const tooLarge: Detector = (schema) => {
  let [keys, values, branches] = [0, 0, 0];
  walkSchema(schema, (node) => {
    if (!isObject(node)) return;
    keys += Object.keys(propertiesOf(node)).length;
    values = Math.max(values, listOf(node.enum).length);
    branches = Math.max(branches, listOf(node.anyOf).length);
  });
  const excess = overLimit(
    [bytesOf(schema), 120_000, "bytes"],
    [keys, 3000, "properties"],
    [values, 1000, "values in one `enum`"],
    [branches, 500, "branches in one `anyOf`"],
  );
  return excess && `this tool has ${excess}`;
};

const RULES = rejections([
  {
    id: "moonshot/root-not-object",
    ...ROOT_NOT_OBJECT,
    errors: [/tools\.function\.parameters\.type is required and must be/],
    evidence: [reported("14790897/MiqroForge-Desktop/issues/1165", "2026-09")],
  },
  {
    id: "moonshot/size",
    cause: "large-schema",
    title: "The schema is too large",
    summary:
      "A schema holds at most 120,000 bytes, 3,000 properties, 1,000 values in an `enum` and 500 branches in an `anyOf`.",
    advice: "Split the tool, or shorten its schema.",
    errors: [/schema exceeds maximum allowed size/],
    evidence: [VALIDATOR, reported("MoonshotAI/kimi-cli/issues/2475", "2026-06")],
    examples: args(numberEnum(1001), numberEnum(1000)),
    tool: rejects(tooLarge),
  },
  {
    id: "moonshot/type-beside-anyof",
    cause: "type-beside-union",
    // Users still get this error, though the vendor's newest validator takes the schema.
    severity: "warning",
    title: "A `type` beside `anyOf` fails the request",
    summary: "The vendor's newest validator takes it, and one test of 2026-09 passed.",
    advice: "Put the `type` only inside the branches. At the root, write one plain object.",
    errors: [/type should be defined in anyOf items instead of the parent/],
    evidence: [
      PROBED,
      reported("nicobailon/pi-subagents/issues/127", "2026-04"),
      reported("yilewang/llm-for-zotero/issues/416", "2026-09"),
    ],
    examples: args({ type: "object", anyOf: [POINT] }, { anyOf: [POINT] }),
    enter(node, view): undefined {
      if (!node.anyOf || node.type === undefined) return;
      const reason: Clause = (at) =>
        `${at} has a \`type\` beside \`anyOf\`, and Moonshot wants it only inside the branches`;
      view.block(reason, { cause: view.keyword === "" ? "root-union" : undefined });
    },
  },
  {
    id: "moonshot/ref",
    cause: "unfollowed-ref",
    title: "A `$ref` that does not lead to the root or to a definition under `#/$defs/` fails the request",
    advice: "Move its target into `$defs`, or write it in place of the `$ref`.",
    errors: [/references must start with #\/\$de/, /invalid \$ref path/, /\$defs not found for reference/],
    evidence: [VALIDATOR, reported("CommandCodeAI/command-code/issues/594", "2026-07")],
    examples: DEFINITIONS_REF,
    enter(node, view): undefined {
      const [dangling, outside] = [danglingRef(node, view), refOutsideDefs(node, view)];
      if (dangling) view.block(dangling, { cause: "dangling-ref" });
      else if (outside && String(node.$ref).startsWith("#/definitions/")) view.block(outside);
      else if (outside) view.block(outside, { cause: "ref-into-properties" });
    },
  },
  {
    id: "moonshot/tuple",
    cause: "tuple",
    title: "A list under `items` fails the request",
    advice: "Write `prefixItems`, or an object with named fields.",
    errors: [/moonshot.{0,300}items must be an object/],
    evidence: [VALIDATOR, PROBED],
    enter: rejects(tuple),
  },
  {
    id: "moonshot/boolean-schema",
    ...booleanRejected("properties", "items"),
    title: "`true` or `false` as the schema of a property or of `items` fails the request",
    errors: [/property schema for '[^']+' must be an object/, /moonshot.{0,300}items must be an object/],
    evidence: [VALIDATOR, PROBED],
  },
  {
    id: "moonshot/empty-choice",
    cause: "unsatisfiable",
    title: "An empty `enum` or `anyOf` fails the request",
    advice: "Leave the keyword out while there is nothing to choose from.",
    errors: [/(?<keyword>enum) array cannot be empty/, /(?<keyword>anyOf) must have 1-\d+ items/],
    evidence: [VALIDATOR],
    examples: args({ ...STRING, enum: [] }, STRING),
    enter: rejects(emptyChoice),
  },
  {
    id: "moonshot/required-undeclared",
    cause: "undeclared-required",
    // Users still get this error, though the vendor's newest validator takes the schema.
    severity: "warning",
    title: "An undeclared name in `required` fails the request",
    summary:
      "Each required name must be among the `properties` of the same object, except in the vendor's newest validator.",
    errors: [/required property '(?<value>[^']+)' is not defined in properties/],
    evidence: [PROBED, reported("MoonshotAI/kimi-code/issues/1610", "2026-07")],
    enter: rejects(undeclaredRequired),
  },
  {
    id: "moonshot/ref-siblings",
    cause: "keyword-beside-ref",
    title: "A keyword beside a `$ref` failed the request",
    summary: "A `$ref` and its definition could not both have the same keyword, such as `description`.",
    advice: "Keep the keyword in one of the two places, or write the definition in place of the `$ref`.",
    errors: [/conflicting keywords found after \$ref expansion/],
    evidence: [
      reported("MoonshotAI/kimi-cli/issues/2061", "2026-04"),
      reported("anomalyco/opencode/issues/24158", "2026-04"),
      VALIDATOR,
    ],
    versions: { removed: "unknown" },
    examples: args({ ...POINT_REF, type: "object" }, POINT_REF, POINT_DEFS),
    enter: rejects(repeatedBesideRef),
  },
  {
    id: "moonshot/typeless",
    cause: "untyped",
    title: "An untyped schema failed the request",
    errors: [/At path '[^']*': type is not defined/],
    evidence: [reported("earendil-works/pi/issues/4138", "2026-05"), VALIDATOR],
    versions: { removed: "unknown" },
    enter: rejects(typeless),
  },
]);

export const moonshot: Stage = {
  label: "Moonshot API",
  kind: "provider",
  version: "2026-09",
  about: "The API of the Kimi models, which checks tools against its own flavour of JSON Schema.",
  rules: RULES,
  certainty: unknownWhere(lacksType),
  enters: keywordSet("properties items anyOf additionalProperties $defs"),
};
