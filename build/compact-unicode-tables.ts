import type { Plugin } from "vite";

interface Range {
  min: number;
  max: number;
}

const TABLE = /JSON\.parse\('(\[\{"min":[^']+)'\)/g;

/** The inverse of `encode`, as source text. */
const DECODER = `
function decodeRanges(text) {
  const steps = text.split(",");
  const ranges = [];
  for (let index = 0, max = 0; index < steps.length; index += 2) {
    const min = max + Number(steps[index]);
    max = min + Number(steps[index + 1]);
    ranges.push({ min, max });
  }
  return ranges;
}`;

/** Each bound as its distance from the one before. */
function encode(ranges: Range[]): string {
  return ranges.map(({ min, max }, index) => `${min - (ranges[index - 1]?.max ?? 0)},${max - min}`).join();
}

/** Most of refa is Unicode tables in JSON, and the package holds it twice. This writes them in a fifth of the space. */
export function compactUnicodeTables(): Plugin {
  return {
    name: "wiretype:compact-unicode-tables",
    transform(source, id) {
      if (!id.endsWith("/node_modules/refa/index.js")) return undefined;
      const compact = source.replace(
        TABLE,
        (_, json: string) => `decodeRanges("${encode(JSON.parse(json))}")`,
      );
      if (compact === source) this.error("refa has changed: its Unicode tables were not found.");
      return compact + DECODER;
    },
  };
}
