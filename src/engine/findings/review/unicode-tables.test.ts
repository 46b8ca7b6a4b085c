import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, it } from "vitest";
import { compactUnicodeTables } from "../../../../build/compact-unicode-tables.ts";

it("the build's compact copy of refa has the same Unicode tables", () => {
  const require = createRequire(import.meta.url);
  const source = readFileSync(require.resolve("refa"), "utf8");
  const compact = {};
  new Function("exports", "require", compactUnicodeTables().transform(source, "/node_modules/refa/index.js"))(
    compact,
    require,
  );
  const rangesIn = ({ JS }) =>
    JS.Parser.fromLiteral(/\p{L}\p{Script=Han}\P{Emoji}/iu)
      .parse()
      .expression.alternatives[0].elements.map(({ characters }) => characters.ranges);
  expect(rangesIn(compact)).toEqual(rangesIn(require("refa")));
});
