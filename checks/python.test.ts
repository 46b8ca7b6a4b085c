// Applies the Python advice to real servers, and compares what they coerce. This needs micromamba and bubblewrap.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { generatorOf } from "../src/engine/catalog/generator.ts";
import { pythonServerOf } from "../src/engine/catalog/python-server.ts";
import { readCatalog } from "../src/engine/catalog/read.ts";
import { withChange } from "../src/engine/fixes/edits.ts";
import { uniqueBy } from "../src/engine/lists.ts";
import { analyze, simulate } from "../src/engine/run/library.ts";
import { catalogAt, dataPath, jsonFilesIn, readText } from "./data.ts";
import { installServers, LIBRARIES, runServer } from "./python/servers.ts";

const hasData = existsSync(dataPath("repro/python"));
const canRun = ["micromamba", "bwrap"].every((program) => !spawnSync(program, ["--version"]).error);

/** A type and a default. Each is the only parameter of a tool, and has advice on at least one library. */
const PARAMETERS = [
  ["tuple[float, float]"],
  ["tuple[str, int]"],
  ["list"],
  ["Literal[1, 2, 3]", "1"],
  ["int", "None"],
  ["int | None", "None"],
  ["Annotated[int, Field(ge=1, lt=9)] | None", "None"],
  ["list[datetime] | None", "None"],
  ["list[int] | None", "None"],
  ["list[Annotated[str, Field(max_length=3, pattern='^a')]] | None", "None"],
  ["dict[str, Any] | None", "None"],
  ["Shelf | None", "None"],
  ["Shelf"],
  ["Cover"],
  ["Decimal"],
  ["str | int"],
  ["Any"],
  ["Topic"],
  ["Cover", "Cover.soft"],
  ["str | int", "'a'"],
  ["list[int] | None", "Field(default_factory=list)"],
  ["tuple[float, float]", "(0, 1)"],
  ...["str | None", "Shelf | None"].map((type) => [`Annotated[${type}, Field(description="Some.")]`, "None"]),
  ['Annotated[tuple[float, float], Field(description="Some.")]'],
  ["str | None", 'Field(None, description="Some.")'],
];
/** What the idioms of causes say to write, where there is no patch. */
const WITHOUT_PATCH = {
  Any: ["`str`", "str"],
  Topic: [
    '`Annotated[T, WithJsonSchema({"type": "object"})]`',
    'Annotated[Topic, WithJsonSchema({"type": "object"})]',
  ],
};

const COERCED = [
  "int",
  "float",
  "bool",
  "str",
  "int | None",
  "str | None",
  "list[int]",
  "Shelf | None",
  "Any",
  "str | int",
  "Literal[1, 2]",
];
const VALUES = ["5", "5.5", "true", "null", "[1]", '{"row": 1}', "text", 5, null, { row: "1" }, ["1"]];

const declare = ([type, byDefault]) => `x: ${type}${byDefault ? ` = ${byDefault}` : ""}`;
const serverWith = (declarations) =>
  readFileSync(new URL("python/server.py", import.meta.url), "utf8").replace("# TOOLS", () =>
    declarations
      .map(
        (each, index) =>
          `@mcp.tool()\ndef t${index}(${each}):\n    "A tool."\n    return to_json(x).decode()\n`,
      )
      .join("\n"),
  );
const catalogOf = ({ tools }) => readCatalog(JSON.stringify({ tools }));
const problemsOf = async (catalog) =>
  (await analyze(catalog)).findings.filter(({ severity }) => severity !== "info");
const withoutTitles = (schema) =>
  JSON.parse(JSON.stringify(schema, (key, value) => (key === "title" ? undefined : value)));

/** Follows an idiom as its sentence says: its line replaces the declaration, with only the names filled in. */
function follow({ idiom: { code }, advice }, [type, byDefault]) {
  const present = advice.includes("present type without `None`") ? type.replace(" | None", "") : type;
  const names = { T: present, DESCRIPTION: '"Some."', DEFAULT: byDefault };
  return code.replace(/\b(T|DESCRIPTION|DEFAULT)\b/g, (name) => names[name]);
}

test.runIf(hasData)("each catalog is recognised as what made it, or not at all", () => {
  const found = jsonFilesIn("catalogs").flatMap((file) =>
    [
      ...new Set(
        catalogAt("catalogs", file).tools.flatMap((tool) => tool.likelyGenerator ?? generatorOf(tool) ?? []),
      ),
    ].map((generator) => `${file.replace(".json", "")}: ${generator}`),
  );
  const zod =
    "chrome-devtools everything filesystem hubspot line-bot memory ms365 playwright sequential-thinking supabase";
  const others = ["onshape: schemars", "pydantic-keboola: pydantic", "pydantic-servicenow: pydantic"];
  expect(found.sort()).toEqual([...zod.split(" ").map((name) => `${name}: zod`), ...others].sort());
});

describe.runIf(canRun)("real servers", () => {
  let folder = "";
  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), "wiretype-python-"));
    installServers(folder);
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  describe.concurrent.each(Object.keys(LIBRARIES))("%s", (library) => {
    test("each idiom publishes the schema of its fix, or removes its finding", async ({ expect }) => {
      const before = catalogOf(await runServer(folder, library, serverWith(PARAMETERS.map(declare))));
      expect(before.tools.map(pythonServerOf)).toEqual(before.tools.map(() => library));
      const parameterOf = ({ tool }) => PARAMETERS[tool.slice(1)];
      const problems = await problemsOf(before);
      const advised = uniqueBy(
        problems.filter(
          ({ idiom, ...rest }) => idiom && (idiom.code || parameterOf(rest)[0] in WITHOUT_PATCH),
        ),
        ({ tool, idiom }) => tool + idiom.code,
      );
      const declarations = advised.map((finding) => {
        if (finding.idiom.code) return follow(finding, parameterOf(finding));
        const [quoted, type] = WITHOUT_PATCH[parameterOf(finding)[0]];
        expect(finding.advice).toContain(quoted);
        return declare([type]);
      });
      expect(declarations).toContain("x: Annotated[list[float], Field(min_length=2, max_length=2)]");
      expect(declarations.length).toBeGreaterThan(12);

      const after = catalogOf(await runServer(folder, library, serverWith(declarations)));
      const left = await problemsOf(after);
      for (const [index, { tool, fix, cause }] of advised.entries()) {
        const own = left.filter((each) => each.tool === `t${index}`);
        expect
          .soft(
            own.map((each) => each.cause),
            declarations[index],
          )
          .not.toContain(cause);
        // One annotation makes all the fixes of a parameter, so it publishes more than any one of them.
        // That of a safe fix makes only the safe ones.
        const fixed = problems
          .filter((each) => each.tool === tool && each.fix && each.idiom?.code)
          .filter((each) => fix?.safety !== "safe" || each.fix.safety === "safe");
        for (const each of fixed)
          expect
            .soft(
              own.map(({ cause }) => cause),
              declarations[index],
            )
            .not.toContain(each.cause);
        const published = after.tools.find(({ name }) => name === `t${index}`);
        const original = before.tools.find(({ name }) => name === tool);
        const kept = ({ inputSchema }) => [inputSchema.required, inputSchema.properties.x.description];
        expect.soft(kept(published), declarations[index]).toEqual(kept(original));
        if (!fix || fixed.some((each) => each.fix.id !== fix.id)) continue;
        const wanted = withChange(original, fix);
        expect
          .soft(withoutTitles(published.inputSchema), declarations[index])
          .toEqual(withoutTitles(wanted.inputSchema));
      }
    });

    test("a simulated call ends as the real one, and a naive `datetime` fails in the real SDK", async ({
      expect,
    }) => {
      const calls = COERCED.flatMap((_, index) =>
        VALUES.map((x) => ({ name: `t${index}`, arguments: { x } })),
      );
      const source = serverWith(COERCED.map((type) => declare([type])));
      const ran = await runServer(folder, library, source, [{ name: "naive" }, { name: "aware" }, ...calls]);
      const [naive, aware, ...results] = ran.results;
      expect(naive.thrown).toContain('must match format "date-time"');
      expect(aware.isError).toBe(false);
      const catalog = catalogOf(ran);
      expect(await problemsOf(catalog)).toContainEqual(
        expect.objectContaining({ tool: "naive", rule: "source/naive-datetime" }),
      );
      for (const [index, { name, arguments: args }] of calls.entries()) {
        const { isError, content } = results[index];
        const { received } = await simulate(catalog, { tool: name, args, client: "spec" });
        const real = isError ? null : { x: JSON.parse(content[0].text) };
        expect.soft(received, `${COERCED[name.slice(1)]} given ${JSON.stringify(args.x)}`).toEqual(real);
      }
    });

    test.runIf(hasData)("the advice alone takes repro/python/server.py to no errors", async () => {
      const errorsOf = async (source) =>
        (await problemsOf(catalogOf(await runServer(folder, library, source)))).filter(
          ({ severity }) => severity === "error",
        );
      let source = readText("repro/python/server.py");
      const errors = await errorsOf(source);
      expect(errors).not.toEqual([]);
      for (const { idiom } of uniqueBy(errors, ({ idiom }) => idiom.code)) {
        const [name] = idiom.code.split(":");
        source = source.replace(new RegExp(`\\b${name}: \\w+(\\[.*?\\])?( = [^,)]+)?`), () => idiom.code);
      }
      expect(await errorsOf(source)).toEqual([]);
    });
  });
});
