import type { Path } from "../json/pointer.ts";
import type { JsonObject } from "../json/value.ts";
import { mapKeys } from "./build.ts";
import { type Place, placeBelow, placesOf, rootPlace } from "./places.ts";
import type { Shape } from "./shape.ts";
import { SchemaMap } from "./slots.ts";

const MAX_ROUTES = 50;

/** Finds the place in a call that a subschema speaks of. */
export class Atlas {
  readonly map: SchemaMap;
  readonly schema: JsonObject;
  #places: Place[] | undefined;
  #byPointer: Map<string, Place> | undefined;

  constructor(schema: JsonObject) {
    this.schema = schema;
    this.map = new SchemaMap(schema);
  }

  get places(): Place[] {
    this.#places ??= [...placesOf(this.map)];
    return this.#places;
  }

  /** Undefined for a subschema that no value is built from, such as an unused definition. */
  placeOf(pointer: string): Place | undefined {
    if (!this.#byPointer) {
      this.#byPointer = new Map();
      for (const place of this.places.toReversed()) {
        for (const known of pointersAt(place)) this.#byPointer.set(known, place);
      }
    }
    return this.#byPointer.get(pointer);
  }

  /** The place of a subschema, or of the nearest one around it that has a place. */
  placeNear(pointer: string): Place {
    if (pointer === "") return rootPlace(this.map);
    return this.placeOf(pointer) ?? this.placeNear(pointer.slice(0, pointer.lastIndexOf("/")));
  }

  /** Follows a path as far as the schema declares it. Among union branches, it prefers the one with `pointer`. */
  placeAlong(path: Path, pointer?: string): Place {
    let routes = [rootPlace(this.map)];
    for (const step of path) {
      const next = routes.flatMap((place) =>
        place.slot.shapes
          .filter(({ type }) => type === (typeof step === "number" ? "array" : "object"))
          .map((shape) => placeBelow(place, shape, keyFor(shape, step)))
          .filter(({ slot }) => slot.sources.length > 0),
      );
      if (next.length === 0) break;
      routes = next.slice(0, MAX_ROUTES);
    }
    return routes.find((place) => pointer && pointersAt(place).includes(pointer)) ?? (routes[0] as Place);
  }
}

/** A difference's path has "*" for any key that is not declared. */
function keyFor(shape: Shape, step: string | number): string | number {
  return step === "*" && !shape.keys.includes(step) ? (mapKeys(shape, 1)[0] ?? step) : step;
}

function pointersAt({ slot }: Place): string[] {
  return [...slot.sources, ...slot.shapes.flatMap((shape) => shape.parts)].map(({ pointer }) => pointer);
}
