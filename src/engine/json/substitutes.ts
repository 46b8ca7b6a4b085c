import { type ExactJson, largeNumbers, scalarText } from "./digits.ts";
import { joinPointer } from "./pointer.ts";
import { getChild, type Json, type JsonObject, setOwn } from "./value.ts";

interface Substitutes {
  values: Json[];
  /** Puts the real numbers back into a message that quotes the substitutes. */
  restore(text: string): string;
}

/**
 * Replaces each number beyond 2^53 with a distinct double, keeping their order. A validator then gets bounds and
 * equality right without big-number support.
 */
export function withSubstitutes(given: ExactJson[]): Substitutes {
  const found = given.map(({ value: root, digits }) =>
    largeNumbers(root)
      .filter(({ path, value }) => path.length > 0 && Number.isFinite(value))
      .map(({ path, value }) => {
        const literal = scalarText(value, joinPointer("", ...path), digits);
        return { path, literal, exact: BigInt(/^-?\d+$/.test(literal) ? literal : value) };
      }),
  );
  const doubles = new Map<bigint, number>();
  const literals = new Map<string, string>();
  let last = -Number.MAX_VALUE;
  for (const { exact, literal } of found.flat().sort((a, b) => Number(a.exact - b.exact))) {
    if (doubles.has(exact)) continue;
    last = Math.max(Number(exact), last + Math.abs(last) * Number.EPSILON);
    doubles.set(exact, last);
    literals.set(String(last), literal);
  }
  const values = given.map(({ value }, index) => {
    const copy = structuredClone(value);
    for (const { path, exact } of found[index] ?? []) {
      const parent = path.slice(0, -1).reduce(getChild, copy) as JsonObject;
      setOwn(parent, String(path.at(-1)), doubles.get(exact) as number);
    }
    return copy;
  });
  return {
    values,
    restore: (text) => text.replace(/-?\d[\d.]*\d(?:e\+\d+)?/g, (each) => literals.get(each) ?? each),
  };
}
