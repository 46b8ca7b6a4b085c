/** A schema may refer to a dialect's meta-schema by its address. Those ship with ajv; nothing is fetched. */
import applicator2019 from "ajv/dist/refs/json-schema-2019-09/meta/applicator.json" with { type: "json" };
import content2019 from "ajv/dist/refs/json-schema-2019-09/meta/content.json" with { type: "json" };
import core2019 from "ajv/dist/refs/json-schema-2019-09/meta/core.json" with { type: "json" };
import format2019 from "ajv/dist/refs/json-schema-2019-09/meta/format.json" with { type: "json" };
import metaData2019 from "ajv/dist/refs/json-schema-2019-09/meta/meta-data.json" with { type: "json" };
import validation2019 from "ajv/dist/refs/json-schema-2019-09/meta/validation.json" with { type: "json" };
import draft2019 from "ajv/dist/refs/json-schema-2019-09/schema.json" with { type: "json" };
import applicator2020 from "ajv/dist/refs/json-schema-2020-12/meta/applicator.json" with { type: "json" };
import content2020 from "ajv/dist/refs/json-schema-2020-12/meta/content.json" with { type: "json" };
import core2020 from "ajv/dist/refs/json-schema-2020-12/meta/core.json" with { type: "json" };
import format2020 from "ajv/dist/refs/json-schema-2020-12/meta/format-annotation.json" with { type: "json" };
import metaData2020 from "ajv/dist/refs/json-schema-2020-12/meta/meta-data.json" with { type: "json" };
import unevaluated2020 from "ajv/dist/refs/json-schema-2020-12/meta/unevaluated.json" with { type: "json" };
import validation2020 from "ajv/dist/refs/json-schema-2020-12/meta/validation.json" with { type: "json" };
import draft2020 from "ajv/dist/refs/json-schema-2020-12/schema.json" with { type: "json" };
import draft06 from "ajv/dist/refs/json-schema-draft-06.json" with { type: "json" };
import draft07 from "ajv/dist/refs/json-schema-draft-07.json" with { type: "json" };
import draft04 from "ajv-draft-04/dist/refs/json-schema-draft-04.json" with { type: "json" };
import type { JsonObject } from "../json/value.ts";
import { type Located, type Reference, RefResolver } from "./refs.ts";

/** The target of a reference, with the document that contains it: the source, or a meta-schema. */
export interface Resolved extends Located {
  refs: RefResolver;
}

const DOCUMENTS: object[] = [
  ...[draft04, draft06, draft07],
  ...[draft2019, applicator2019, content2019, core2019, format2019, metaData2019, validation2019],
  ...[draft2020, applicator2020, content2020, core2020, format2020, metaData2020, validation2020],
  unevaluated2020,
];

const META_SCHEMAS = new Map(
  (DOCUMENTS as JsonObject[]).map((root) => [addressOf(String(root.$id ?? root.id)), new RefResolver(root)]),
);

/** Authors mix up `http` and `https`. */
function addressOf(uri: string): string {
  return uri.replace(/^https?:|#.*$/g, "");
}

/** The target of a reference in its own document or in a meta-schema. Undefined where it leads nowhere. */
export function resolveRef(refs: RefResolver, node: JsonObject, ref: string): Resolved | undefined {
  const local = refs.resolve(node, ref);
  if (local) return { ...local, refs };
  if (!URL.canParse(ref, refs.baseOf(node))) return undefined;
  const url = new URL(ref, refs.baseOf(node));
  const meta = META_SCHEMAS.get(addressOf(url.href));
  const found = meta?.resolve(meta.root as JsonObject, url.hash || "#");
  return meta && found && { ...found, refs: meta };
}

export const danglingReferences = (refs: RefResolver): Reference[] =>
  refs.references.filter(({ node, ref }) => !resolveRef(refs, node, ref));
