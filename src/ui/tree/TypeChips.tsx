import type { ReactNode } from "react";
import type { TreeSide } from "../../engine/diff/types.ts";

const UNION_WORDS = { oneOf: "one of", anyOf: "any of", allOf: "all of" };

/** A key that is equal for two subschemas with the same chips, whether or not they use `$ref`. */
export function chipsKey({ types, typeDeclared, union, required }: TreeSide): string {
  return JSON.stringify([types, typeDeclared, union, required]);
}

/** A subschema's types and flags as chips (small labels). A chip that only repeats `name` is left out. */
export function TypeChips({ side, name }: { side: TreeSide; name?: string }): ReactNode {
  const { types, typeDeclared, union, ref, cycle, dangling, required } = side;
  return (
    <>
      {union && <span className="chip">{UNION_WORDS[union]}</span>}
      {types
        ?.filter((type) => type !== name)
        .map((type) => (
          <span
            key={type}
            className="chip"
            data-type={type}
            data-implied={!typeDeclared}
            title={typeDeclared ? undefined : "Not declared"}
          >
            {type}
          </span>
        ))}
      {!types && !dangling && <span className="chip untyped">no type</span>}
      {types?.length === 0 && <span className="chip">nothing</span>}
      {ref !== null && (
        <span className="chip" data-dangling={dangling}>
          {dangling ? "missing $ref" : cycle ? "↻ repeats" : "$ref"}
          {ref !== name && ` ${ref}`}
        </span>
      )}
      {required && <span className="required">required</span>}
    </>
  );
}
