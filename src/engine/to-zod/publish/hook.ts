/** Hooks into `z.toJSONSchema`: a converted schema is published from its source, not guessed from its zod types. */

import { memoize } from "../../cache/memoize.ts";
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
  setLateRef,
} from "../zod/internals.ts";
import { DefinitionNames, isPublishedInPlace } from "./definitions.ts";
import { canExpress, dialectOf, wrapRef } from "./dialects.ts";
import { hintsFor, type Role } from "./hints.ts";
import { type WriterOptions, writeSchema } from "./writer.ts";

/** Shared by all converted schemas within one document, so that equal names do not collide. */
export const namesIn = memoize(
  (publication: Publication) =>
    new DefinitionNames({ isReserved: (name) => isRegisteredId(publication, name) }),
);

/** The `$ref` to a definition of this name. */
export function refIn({ target, external }: Publication, name: string): string {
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
  const asked = dialectOf(publication.target);
  // SDK 1.x always asks for draft-07. Where that would harm the schema, the document declares 2020-12 instead.
  const dialect = isWholeDocument && !canExpress(node, asked) ? "2020-12" : asked;
  if (dialect !== asked) json.$schema = DIALECT_URIS["2020-12"];

  const names = namesIn(publication);
  const isRoot = isWholeDocument && isFirstPublished(publication);
  const refTo = (definition: Definition): string => {
    if (isRoot && definition.schema === node) return "#";
    if (isRoot && isPublishedInPlace(definition, node)) return `#${definition.pointer}`;
    return refIn(publication, names.nameOf(definition));
  };
  const options: WriterOptions = { dialect, withHint: hintsFor(node, typeHints, isWholeDocument), refTo };

  let written = writeSchema(node, options, roleAt(path, node)) as JsonObject;
  if (dialect !== "2020-12" && typeof written.$ref === "string") {
    const { $ref, ...siblings } = written;
    // At the root, older drafts would ignore the definitions beside it.
    written = path.length === 0 ? wrapRef(written) : siblings;
    if (path.length > 0) setLateRef(json, $ref);
  }
  for (const [keyword, value] of Object.entries(protectFromZod(written))) setOwn(json, keyword, value);

  for (const [name, { schema }] of names.takeUnwritten()) {
    addDefinition(publication, name, protectFromZod(writeSchema(asObject(schema), options) as JsonObject));
  }
}

function roleAt(path: PublishParams["path"], node: JsonObject): Role {
  if (path.length === 0) return node.type === "object" ? "arguments" : "argument";
  if (path.at(-2) !== "properties") return "other";
  return path.length === 2 ? "argument" : "member";
}

/** Stops zod's post-processing from changing a written node. Members set to undefined are left out of the result. */
function protectFromZod(json: JsonObject): JsonObject {
  // zod takes `id` for the name of a definition.
  const { id: _id, ...result } = json;
  if (Array.isArray(json.anyOf) && json.type === undefined) {
    // zod folds branches that have only a `type` into a list of types, which some clients reject.
    result.anyOf = json.anyOf.map((branch) =>
      isObject(branch) ? ({ $comment: undefined, ...branch } as unknown as Json) : branch,
    );
  }
  return result;
}
