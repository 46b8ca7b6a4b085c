/** Takes part in `z.toJSONSchema`: a converted schema is published from its source, not guessed from its zod types. */

import { isObject, type Json, type JsonObject, setOwn } from "../../json/value.ts";
import { DIALECT_URIS } from "../../schema/dialect.ts";
import type { Definition } from "../../schema/normal-form.ts";
import { asObject } from "../../schema/walk.ts";
import type { TypeHints } from "../options.ts";
import {
  addDefinition,
  isFirstPublished,
  isRegisteredId,
  type Publication,
  type PublishParams,
  setUnseenRef,
} from "../zod/internals.ts";
import { DefinitionNames } from "./definitions.ts";
import { Hints } from "./hints.ts";
import { isPublishedInPlace } from "./in-place.ts";
import { canSpell, spellingOf, wrapRef } from "./spelling.ts";
import { type Role, type WriterOptions, writeSchema } from "./writer.ts";

/** Shared by all converted schemas within one document, so that equal names do not collide. */
const namesByPublication = new WeakMap<Publication, DefinitionNames>();

export function namesIn(publication: Publication): DefinitionNames {
  const names =
    namesByPublication.get(publication) ??
    new DefinitionNames({ isReserved: (name) => isRegisteredId(publication, name) });
  namesByPublication.set(publication, names);
  return names;
}

/** The `$ref` to a definition of this name. */
export function addressIn({ target, external }: Publication, name: string): string {
  const document = external ? (external.uri?.("__shared") ?? "__shared") : "";
  return `${document}#/${target === "draft-2020-12" ? "$defs" : "definitions"}/${name}`;
}

/** Fills `json`, which zod holds for this schema, and hands zod the definitions that it refers to. */
export function publishInto(
  json: JsonObject,
  node: JsonObject,
  typeHints: TypeHints,
  publication: Publication,
  { path }: PublishParams,
): void {
  const isWholeDocument = path.length === 0 && !publication.external;
  const asked = spellingOf(publication.target);
  // SDK 1.x always asks for draft-07. Where that would harm the schema, the document declares 2020-12 instead.
  const spelling = isWholeDocument && !canSpell(node, asked) ? "2020-12" : asked;
  if (spelling !== asked) json.$schema = DIALECT_URIS["2020-12"];

  const names = namesIn(publication);
  const isRoot = isWholeDocument && isFirstPublished(publication);
  const addressOf = (definition: Definition): string => {
    if (isRoot && definition.schema === node) return "#";
    if (isRoot && isPublishedInPlace(definition, node)) return `#${definition.pointer}`;
    return addressIn(publication, names.nameOf(definition));
  };
  const options: WriterOptions = { spelling, hints: new Hints(node, typeHints, isWholeDocument), addressOf };

  let written = writeSchema(node, options, roleAt(path, node)) as JsonObject;
  if (spelling !== "2020-12" && typeof written.$ref === "string") {
    const { $ref, ...siblings } = written;
    // At the root, older drafts would ignore the definitions beside it.
    written = path.length === 0 ? wrapRef(written) : siblings;
    if (path.length > 0) setUnseenRef(json, $ref);
  }
  for (const [keyword, value] of Object.entries(shield(written))) setOwn(json, keyword, value);

  for (const [name, { schema }] of names.takeUnwritten()) {
    addDefinition(publication, name, shield(writeSchema(asObject(schema), options) as JsonObject));
  }
}

function roleAt(path: PublishParams["path"], node: JsonObject): Role {
  if (path.length === 0) return node.type === "object" ? "arguments" : "argument";
  if (path.at(-2) !== "properties") return "other";
  return path.length === 2 ? "argument" : "member";
}

/** Keeps zod's finishing touches off a written node. Members set to undefined vanish from the result. */
function shield(json: JsonObject): JsonObject {
  // zod takes `id` for the name of a definition.
  const { id: _id, ...shielded } = json;
  if (Array.isArray(json.anyOf) && json.type === undefined) {
    // zod folds branches that have only a `type` into a list of types, which some clients reject.
    shielded.anyOf = json.anyOf.map((branch) =>
      isObject(branch) ? ({ $comment: undefined, ...branch } as unknown as Json) : branch,
    );
  }
  return shielded;
}
