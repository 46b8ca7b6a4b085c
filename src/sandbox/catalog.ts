import { assemble } from "../engine/catalog/assemble.ts";
import type { Catalog, CatalogProblem } from "../engine/catalog/types.ts";
import { type Contents, messageWithLine } from "./protocol.ts";

/** The catalog of the tools that pasted code defines. It has no text, so its problems have no position. */
export function catalogOfCode({ listed, gaps }: Contents): Catalog {
  const { problems, ...catalog } = assemble(JSON.stringify({ tools: listed })).catalog;
  return {
    ...catalog,
    format: "your code",
    problems: [
      ...problems.map(({ position: _position, ...rest }) => rest),
      ...gaps.map(({ tool, ...gap }): CatalogProblem => {
        return { severity: "error", rule: "analysis/left-out", tool, message: messageWithLine(gap) };
      }),
    ],
  };
}
