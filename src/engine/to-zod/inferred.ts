/** The TypeScript type of what an `as const` schema accepts. Anything that cannot be inferred is `unknown`. */
import type * as z from "zod";

export type Inferred<Schema, Root = Schema> = 0 extends 1 & Schema
  ? unknown
  : Schema extends { $ref: infer Ref }
    ? Inferred<Referenced<Ref, Root>, Root>
    : Listed<Schema> & Typed<Schema, Root> & Branches<Schema, Root> & Parts<Schema, Root>;

/** A tool's arguments, as the fields of a zod object. */
export type InferredFields<Schema, Properties = PropertiesOf<Schema>> = {
  -readonly [Key in keyof Properties & string]: Key extends RequiredOf<Schema>
    ? z.ZodType<Inferred<Properties[Key], Schema>>
    : z.ZodOptional<z.ZodType<Inferred<Properties[Key], Schema>>>;
};

type Referenced<Ref, Root> = Ref extends `#/${infer Table extends "$defs" | "definitions"}/${infer Name}`
  ? Root extends Record<Table, Record<Name, infer Target>>
    ? Target
    : unknown
  : Ref extends "#"
    ? Root
    : unknown;

type Listed<Schema> = Schema extends { const: infer Value }
  ? Value
  : Schema extends { enum: readonly (infer Value)[] }
    ? Value
    : unknown;

type Typed<Schema, Root> = Schema extends { type: infer Names }
  ?
      | OfType<Names extends readonly (infer Name)[] ? Name : Names, Schema, Root>
      | (Schema extends { nullable: infer Flag } ? (true extends Flag ? null : never) : never)
  : unknown;

interface Scalars {
  string: string;
  number: number;
  integer: number;
  boolean: boolean;
  null: null;
}

type OfType<Name, Schema, Root> = Name extends keyof Scalars
  ? Scalars[Name]
  : Name extends "array"
    ? ArrayOf<Schema, Root>
    : Name extends "object"
      ? ObjectOf<Schema, Root>
      : unknown;

type ArrayOf<Schema, Root> = Schema extends { prefixItems: unknown }
  ? unknown[]
  : Schema extends { items: infer Items }
    ? Inferred<Items, Root>[]
    : unknown[];

type ObjectOf<Schema, Root, Properties = PropertiesOf<Schema>> = {
  -readonly [Key in keyof Properties & RequiredOf<Schema>]: Inferred<Properties[Key], Root>;
} & {
  -readonly [Key in Exclude<keyof Properties, RequiredOf<Schema>>]?: Inferred<Properties[Key], Root>;
} & OtherKeys<Schema, Root>;

type OtherKeys<Schema, Root> = Schema extends { patternProperties: unknown }
  ? Record<string, unknown>
  : Schema extends { additionalProperties: false }
    ? unknown
    : Schema extends { additionalProperties: infer Others; properties?: never }
      ? { [key: string]: Inferred<Others, Root> }
      : Record<string, unknown>;

type Branches<Schema, Root> = Schema extends
  | { anyOf: readonly (infer Branch)[] }
  | { oneOf: readonly (infer Branch)[] }
  ? Branch extends unknown
    ? Inferred<Branch, Root>
    : never
  : unknown;

type Parts<Schema, Root> = Schema extends { allOf: readonly [infer First, ...infer Rest] }
  ? Inferred<First, Root> & Parts<{ allOf: Rest }, Root>
  : unknown;

type None = Record<never, never>;

/** A schema's `properties`. Empty for `any`, for a record type, and for a JSON import, whose `type` is `string`. */
type PropertiesOf<Schema> = 0 extends 1 & Schema
  ? None
  : Schema extends { properties: infer Properties; type?: infer Name }
    ? string extends keyof Properties
      ? None
      : [Name, string] extends [string, Name]
        ? None
        : Properties
    : None;

type RequiredOf<Schema> = Schema extends { required: readonly (infer Key)[] }
  ? string extends Key
    ? never
    : Key
  : never;
