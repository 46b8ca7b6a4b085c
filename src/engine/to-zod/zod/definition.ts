import * as z from "zod";
import { once } from "../../cache/memoize.ts";
import { namesIn, refIn } from "../publish/hook.ts";
import {
  addDefinition,
  blueprint,
  type Publication,
  publishSeparately,
  setLateRef,
  setPublisher,
  subclass,
} from "./internals.ts";

interface Named {
  name: string;
  getter: () => z.core.$ZodType;
  /** Its name in `$defs` for each call of `z.toJSONSchema`. Copies of the schema share this map. */
  publishedAs: WeakMap<Publication, string>;
}

const publishedAsRef = subclass<Named, z.ZodLazy>("Definition", (schema, { name, getter, publishedAs }) => {
  setPublisher(schema, (json, publication) => {
    const known = publishedAs.get(publication);
    const unique = known ?? namesIn(publication).claim(name);
    publishedAs.set(publication, unique);
    if (known === undefined) addDefinition(publication, unique, publishSeparately(getter(), publication));
    setLateRef(json, refIn(publication, unique));
  });
});

/** Like `z.lazy`, but published once, under `name` in `$defs`, with a `$ref` wherever it is used. */
export function definition<T extends z.ZodType>(name: string, build: () => T): z.ZodLazy<T> {
  const getter = once(build);
  const lazy = blueprint(z.ZodLazy, { type: "lazy", getter });
  return publishedAsRef(lazy, { name, getter, publishedAs: new WeakMap() }) as z.ZodLazy<T>;
}
