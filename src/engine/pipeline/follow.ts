import type { ClientId } from "../clients/ids.ts";
import { nearestSubschema } from "../clients/published.ts";
import type { Blocker } from "../clients/types.ts";
import { diffSchemas } from "../diff/index.ts";
import { shownTypes } from "../diff/tree-side.ts";
import type { Difference } from "../diff/types.ts";
import { isWithin, type Path, valueAt } from "../json/pointer.ts";
import { canonicalJson, isObject, type Json, type JsonObject, jsonEqual } from "../json/value.ts";
import { PositionIndex } from "../samples/position-index.ts";
import type { ValuePosition } from "../samples/positions.ts";
import { refsOf } from "../schema/refs.ts";
import type { PreparedTool } from "./types.ts";

/** A property in one of several schemas, and how it differs from the schema before. */
export interface PropertyStep {
  /** Its union keyword or its types. Undefined where the schema does not have the property. */
  form: string | undefined;
  /** The subschema, and then its `$ref`'s target. */
  subschemas: Json[];
  /** The changes in meaning, in the property or below it. */
  differences: Difference[];
  isRewritten: boolean;
}

/** Follows the property at `pointer` from the first schema through the others. It has a step for each schema. */
export function followProperty({ schemas, pointer }: { schemas: JsonObject[]; pointer: string }): {
  path: Path;
  pointers: string[];
  steps: PropertyStep[];
} {
  const [source = {}] = schemas;
  const start = new PositionIndex(source).near(pointer);
  let position: ValuePosition | undefined = start;
  const steps = schemas.map((after, index): PropertyStep => {
    const before = schemas[index - 1] ?? after;
    const written = subschemasAt(before, position);
    const parts = position ? position.pointers : [];
    const differences = diffSchemas(before, after).filter(
      (each) => startsWith(each.path, start.path) || parts.some((part) => isWithin(each.pointer, part)),
    );
    if (after !== before) position = counterpartIn(after, source, start);
    const subschemas = subschemasAt(after, position);
    const form = position && formOf(position);
    return { form, subschemas, differences, isRewritten: !jsonEqual(written, subschemas) };
  });
  return { path: start.path, pointers: start.pointers, steps };
}

function formOf({ merged }: ValuePosition): string {
  return merged.unions[0]?.keyword ?? (shownTypes(merged)?.join(" or ") || "no type");
}

function startsWith(path: Path, start: Path): boolean {
  return start.every((key, index) => path[index] === key);
}

/** Several branches of a union may declare the same path, so prefer the one that came from `position`. */
function counterpartIn(
  schema: JsonObject,
  source: JsonObject,
  position: ValuePosition,
): ValuePosition | undefined {
  const index = new PositionIndex(schema);
  const candidates = [...index.all, index.along(position.path)].filter(({ path }) =>
    jsonEqual([...path], [...position.path]),
  );
  return (
    candidates.find((each) => nearestSubschema(source, each.pointer) === position.pointer) ?? candidates[0]
  );
}

function subschemasAt(root: JsonObject, position: ValuePosition | undefined): Json[] {
  const schema = position && valueAt(root, position.pointer);
  const target = isObject(schema) ? refsOf(root).resolve(schema)?.schema : undefined;
  return [schema, target].filter((each) => each !== undefined);
}

/** One form in which models see a property, and the clients that give it. */
export interface PropertyForm {
  clients: ClientId[];
  /** The subschema, and then its `$ref`'s target. Empty if the property is left out; null if the whole tool is. */
  schemas: Json[] | null;
  isAsWritten: boolean;
  /** How its meaning differs from the source. */
  differences: Difference[];
}

/** Groups clients by what their model sees of the property at `pointer`, which points into the source schema. */
export async function propertyForms(
  { tool: { inputSchema: source }, routedToolFor }: PreparedTool,
  clients: readonly ClientId[],
  pointer: string,
  blockers: readonly Blocker[],
): Promise<{ path: Path; forms: PropertyForm[] }> {
  const { path } = followProperty({ schemas: [source], pointer });
  const forms = new Map<string, PropertyForm>();
  for (const client of clients) {
    const view = (await routedToolFor(client))?.view;
    const isBlocked = !view || view.blockedBy || blockers.some((blocker) => blocker.client === client);
    const seen = isBlocked
      ? null
      : followProperty({ schemas: [source, view.schema ?? {}], pointer }).steps[1];
    const { subschemas: schemas = null, differences = [] } = seen ?? {};
    const key = canonicalJson([schemas, differences.map(({ message }) => message)]);
    const isAsWritten = seen?.isRewritten === false && differences.length === 0;
    const form = forms.get(key) ?? { clients: [], schemas, isAsWritten, differences };
    form.clients.push(client);
    forms.set(key, form);
  }
  // What a client changes is the news, so it comes first.
  return { path, forms: [...forms.values()].sort((a, b) => Number(a.isAsWritten) - Number(b.isAsWritten)) };
}
