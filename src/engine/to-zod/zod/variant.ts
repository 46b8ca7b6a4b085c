import * as z from "zod";

export type Payload = z.core.ParsePayload;
export type ParseContext = z.core.ParseContextInternal;
export type MaybePromise<T> = T | Promise<T>;
type Constructor = z.core.$constructor<z.ZodType>;

/** A class and its definition. Any zod schema will do as one, but making a schema only to copy it is slow. */
export interface Blueprint<T extends z.ZodType = z.ZodType> {
  _zod: { constr: new (def: never) => z.core.$ZodType; def: T["_zod"]["def"] };
}

export function blueprint<T extends z.ZodType>(
  constr: z.core.$constructor<T>,
  def: T["_zod"]["def"],
): Blueprint<T> {
  return { _zod: { constr, def } };
}

/**
 * Defines a subclass of whichever zod class it is applied to. `.extend()`, `.describe()` and the like
 * call the schema's own constructor with its definition, so behaviour added this way survives them.
 */
export function variant<Extra extends object, Base extends z.ZodType = z.ZodType>(
  name: string,
  init: (schema: Base, extra: Extra) => void,
): <T extends Base = Base>(schema: T | Blueprint<T>, extra: Extra) => T {
  const subclasses = new WeakMap<Constructor, Constructor>();
  return <T extends Base = Base>(schema: T | Blueprint<T>, extra: Extra): T => {
    const parent = schema._zod.constr as Constructor;
    let subclass = subclasses.get(parent);
    if (!subclass) {
      subclass = z.core.$constructor<z.ZodType>(name, (instance, def) => {
        (parent.init as (instance: z.ZodType, def: z.core.$ZodTypeDef) => void)(instance, def);
        init(instance as Base, def as Extra);
      });
      subclasses.set(parent, subclass);
    }
    return new subclass({ ...schema._zod.def, ...extra }) as T;
  };
}

/** Our own schemas are synchronous, but a key added with `.extend()` may not be. */
export function after<T, U>(result: MaybePromise<T>, next: (value: T) => MaybePromise<U>): MaybePromise<U> {
  return result instanceof Promise ? result.then(next) : next(result);
}

/** Runs one of our own schemas inside a parse that is under way. */
export function run(schema: z.core.$ZodType, value: unknown, context: ParseContext): Payload {
  return schema._zod.run({ value, issues: [] }, context) as Payload;
}

export function finalIssues(result: Payload, context: ParseContext): z.core.$ZodIssue[] {
  return result.issues.map((issue) => z.core.util.finalizeIssue(issue, context, z.config()));
}
