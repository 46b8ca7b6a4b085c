import type { Json, JsonObject } from "../../json/value.ts";
import type { Definition } from "../../schema/normal-form.ts";
import type { Schema } from "../../schema/walk.ts";

/** A zod expression, and exactly what zod publishes for it. The subschemas in there are the node's own. */
export interface Expression {
  source: string;
  publishes: JsonObject;
  /** The keywords that it enforces as the node has them, if it publishes them otherwise or not at all. */
  alsoEnforces?: string[];
}

/** The constants that a module declares, and the names that it imports from `wiretype/zod`, when it uses them. */
export type Helper =
  "integer" | "keepAnyOf" | "omitted" | "definition" | "keywords" | "orNull" | "resilient" | "toZod";

/** What an expression needs from the module around it. */
export interface Printer {
  print(schema: Schema): string;
  use(helper: Helper): string;
  refer(definition: Definition): string;
  isRecursive(definition: Definition): boolean;
}

/** A `.meta()`, in which undefined takes away a keyword that zod would add. */
export type Meta = Record<string, Json | undefined>;
