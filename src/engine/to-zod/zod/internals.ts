/**
 * Every use of zod's private API: `_zod`, its class constructor, and the state of `z.toJSONSchema`.
 * `npm run check -- zod` runs the tests on the oldest and the newest zod.
 */
import * as z from "zod";
import type { JsonObject } from "../../json/value.ts";

export type Payload = z.core.ParsePayload;
export type ParseContext = z.core.ParseContextInternal;
export type MaybePromise<T> = T | Promise<T>;
export type Parse = (payload: Payload, context: ParseContext) => MaybePromise<Payload>;
export type Fields = Record<string, z.ZodType>;
type Constructor = z.core.$constructor<z.ZodType>;

/** A zod class and its definition: enough to create a schema. Creating a schema only to copy it would be slow. */
export interface Blueprint<T extends z.ZodType = z.ZodType> {
  _zod: { constr: new (def: never) => z.core.$ZodType; def: T["def"] };
}

export function blueprint<T extends z.ZodType>(constr: z.core.$constructor<T>, def: T["def"]): Blueprint<T> {
  return { _zod: { constr, def } };
}

export function checksOf(schema: Blueprint): z.core.$ZodCheck<never>[] {
  return schema._zod.def.checks ?? [];
}

/**
 * Defines a subclass of whichever zod class it is applied to. `.extend()`, `.describe()` and the like
 * call the schema's own constructor with its definition, so behaviour added this way survives them.
 */
export function subclass<Extra extends object, Base extends z.ZodType = z.ZodType>(
  name: string,
  init: (schema: Base, extra: Extra) => void,
): <T extends Base = Base>(schema: T | Blueprint<T>, extra: Extra) => T {
  const byParent = new WeakMap<Constructor, Constructor>();
  return <T extends Base = Base>(schema: T | Blueprint<T>, extra: Extra): T => {
    const parent = schema._zod.constr as Constructor;
    let Subclass = byParent.get(parent);
    if (!Subclass) {
      Subclass = z.core.$constructor<z.ZodType>(name, (instance, def) => {
        (parent.init as (instance: z.ZodType, def: z.core.$ZodTypeDef) => void)(instance, def);
        init(instance as Base, def as Extra);
      });
      byParent.set(parent, Subclass);
    }
    return new Subclass({ ...schema._zod.def, ...extra }) as T;
  };
}

/** Runs `task` when zod has finished constructing the schema, which must still be under construction. */
export function onceConstructed({ _zod: internals }: z.core.$ZodType, task: () => void): void {
  internals.deferred ??= [];
  internals.deferred.push(task);
}

export function onAttach(check: z.core.$ZodCheck, task: (schema: z.core.$ZodType) => void): void {
  check._zod.onattach.push(task);
}

/** Gives an object its fields when they are first read. */
export function deferFields(schema: z.ZodObject, getFields: () => Fields): void {
  const get = (): Fields => {
    const value = getFields();
    Object.defineProperty(schema.def, "shape", { value });
    return value;
  };
  Object.defineProperty(schema.def, "shape", { get });
}

export function resolveLazy(schema: z.ZodLazy): z.core.$ZodType {
  return schema._zod.innerType;
}

export function mayBeAbsent(field: z.core.$ZodType): boolean {
  return field._zod.optin !== undefined;
}

/** Replaces the parsing of the schema's own type, after which its checks run. Only during construction. */
export function replaceParse(schema: z.core.$ZodType, replace: (parse: Parse) => Parse): void {
  schema._zod.parse = replace(schema._zod.parse);
}

/** Replaces parsing and checks together. Only after construction. */
export function replaceRun(schema: z.core.$ZodType, replace: (run: Parse) => Parse): void {
  schema._zod.run = replace(schema._zod.run);
}

/** Continues the current parse with another schema. */
export function continueWith(
  schema: z.core.$ZodType,
  payload: Payload,
  context: ParseContext,
): MaybePromise<Payload> {
  return schema._zod.run(payload, context);
}

/** Runs one of our own schemas, which are synchronous, inside the current parse. */
export function run(schema: z.core.$ZodType, value: unknown, context: ParseContext): Payload {
  return schema._zod.run({ value, issues: [] }, context) as Payload;
}

/** Calls a function on a parse result, which is a promise if a key added with `.extend()` is asynchronous. */
export function after<T, U>(result: MaybePromise<T>, next: (value: T) => MaybePromise<U>): MaybePromise<U> {
  return result instanceof Promise ? result.then(next) : next(result);
}

export function finalIssues(result: Payload, context: ParseContext): z.core.$ZodIssue[] {
  return result.issues.map((issue) => z.core.util.finalizeIssue(issue, context, z.config()));
}

/** One call of `z.toJSONSchema`. */
export type Publication = z.core.ToJSONSchemaContext;
export type PublishParams = z.core.ProcessParams;
/** Fills `json`, which zod holds for one schema. */
export type Publish = (json: JsonObject, publication: Publication, params: PublishParams) => void;

export function publisherOf({ _zod: { processJSONSchema } }: z.core.$ZodType): Publish {
  return (json, publication, params) => processJSONSchema?.(publication, json, params);
}

export function setPublisher(schema: z.core.$ZodType, publish: Publish): void {
  schema._zod.processJSONSchema = (publication, json, params) =>
    publish(json as JsonObject, publication, params);
}

/** Publishes a schema separately from the current one. zod completes the returned object later. */
export function publishSeparately(schema: z.core.$ZodType, publication: Publication): JsonObject {
  return z.core.process(schema, publication, { path: ["$defs"], schemaPath: [] }) as JsonObject;
}

/** Merges the JSON Schema of `inner` into that of `schema`, and returns the former. */
export function publishMerged(
  schema: z.core.$ZodType,
  inner: z.core.$ZodType,
  publication: Publication,
  params: PublishParams,
): JsonObject {
  const json = z.core.process(inner, publication, params) as JsonObject;
  const seen = publication.seen.get(schema);
  if (seen) seen.ref = inner;
  return json;
}

/** Whether the current schema is the first that zod visited, and so the target of `#`. */
export function isFirstPublished(publication: Publication): boolean {
  return publication.seen.size === 1;
}

export function isRegisteredId(publication: Publication, id: string): boolean {
  return publication.metadataRegistry._idmap.has(id);
}

/** zod writes out whatever it has "seen" with a `defId`, wherever the root of the document is. */
export function addDefinition(publication: Publication, name: string, json: JsonObject): void {
  publication.seen.set(z.unknown(), { schema: {}, count: 1, ref: null, def: json, defId: name });
}

/** In older drafts zod moves a `$ref` that it sees into an `allOf`. This one appears only as zod serializes. */
export function setLateRef(json: JsonObject, $ref: string): void {
  Object.assign(json, {
    toJSON(this: JsonObject): JsonObject {
      const { toJSON: _toJSON, ...keywords } = this;
      return { ...keywords, $ref };
    },
  });
}
