/** Takes part in `z.toJSONSchema`: a converted schema is published from its source, not guessed from its zod types. */

import * as z from "zod";
import { isObject, type Json, type JsonObject, mapValues, setOwn } from "../../json/value.ts";
import { DIALECT_URIS } from "../../schema/dialect.ts";
import type { Definition } from "../../schema/normal-form.ts";
import { asObject } from "../../schema/walk.ts";
import type { TypeHints } from "../options.ts";
import { DefinitionNames } from "./definitions.ts";
import { canSpell, targetNamed, wrapRef } from "./targets.ts";
import { type WriterOptions, writeSchema } from "./writer.ts";

type Context = z.core.ToJSONSchemaContext;

/** Shared by all converted schemas within one document, so that equal names do not collide. */
const namesByDocument = new WeakMap<Context, DefinitionNames>();

/** Fills `json`, which zod holds for this schema, and hands zod the definitions that it refers to. */
export function publishInto(
  json: JsonObject,
  node: JsonObject,
  typeHints: TypeHints,
  context: Context,
  params: z.core.ProcessParams,
): void {
  const names =
    namesByDocument.get(context) ??
    new DefinitionNames({ isReserved: (name) => context.metadataRegistry._idmap.has(name) });
  namesByDocument.set(context, names);

  const isWholeDocument = params.path.length === 0 && !context.external;
  const asked = targetNamed(context.target);
  // SDK 1.x always asks for draft-07. Where that would lose a keyword, the document declares 2020-12 instead.
  const target = isWholeDocument && !canSpell(node, asked) ? "2020-12" : asked;
  if (target !== asked) json.$schema = DIALECT_URIS[target as "2020-12"];

  const folder = context.target === "draft-2020-12" ? "$defs" : "definitions";
  const document = context.external ? (context.external.uri?.("__shared") ?? "__shared") : "";
  const isRoot = isWholeDocument && context.seen.size === 1;
  const addressOf = (definition: Definition): string =>
    isRoot && definition.schema === node ? "#" : `${document}#/${folder}/${names.nameOf(definition)}`;
  const options: WriterOptions = { target, typeHints, addressOf };

  let written = writeSchema(node, options, true) as JsonObject;
  // zod would wrap it itself, and bury the type hint.
  if (target !== "2020-12" && typeof written.$ref === "string") written = wrapRef(written);
  // The client of SDK 1.x refuses a whole tool list over one boolean property.
  if (isObject(written.properties)) written.properties = mapValues(written.properties, objectSchema);
  for (const [keyword, value] of Object.entries(shield(written))) setOwn(json, keyword, value);

  for (const [name, { schema }] of names.unwritten) {
    const def = shield(objectSchema(writeSchema(schema, options)) as JsonObject);
    // zod writes out whatever it has "seen" with a `defId`, wherever the root of the document is.
    context.seen.set(z.unknown(), { schema: {}, count: 1, ref: null, def, defId: name });
  }
  names.unwritten.length = 0;
}

function objectSchema(schema: Json): Json {
  return typeof schema === "boolean" ? asObject(schema) : schema;
}

/** Keeps zod's finishing touches off a written node. Members set to undefined vanish from the result. */
function shield(json: JsonObject): JsonObject {
  // zod takes `id` for the name of a definition.
  const { id: _id, ...shielded } = json;
  if (Array.isArray(json.anyOf) && json.type === undefined) {
    // zod folds branches that have only a `type` into a list of types, which some clients refuse.
    shielded.anyOf = json.anyOf.map((branch) =>
      isObject(branch) ? ({ $comment: undefined, ...branch } as unknown as Json) : branch,
    );
  }
  return shielded;
}
