// Analyses each real catalog, and replays the example call of every finding.
import { describe, expect, test } from "vitest";
import { catalogCost } from "../src/engine/catalog/cost.ts";
import { HARMS } from "../src/engine/causes/types.ts";
import { CLIENT_IDS, DEFAULT_CLIENTS } from "../src/engine/clients/ids.ts";
import { chosenClient } from "../src/engine/findings/identity.ts";
import { formatReport } from "../src/engine/formats/index.ts";
import { CONVERTER_IDS } from "../src/engine/hosts/converters/ids.ts";
import { getConverter } from "../src/engine/hosts/converters/registry.ts";
import { runCall } from "../src/engine/pipeline/call.ts";
import { prepareTool } from "../src/engine/pipeline/prepare.ts";
import { runResult } from "../src/engine/pipeline/result.ts";
import { checkReport } from "../src/engine/report/check-report.ts";
import { worstCause } from "../src/engine/report/usability.ts";
import { check } from "../src/engine/run/check.ts";
import { analyze } from "../src/engine/run/library.ts";
import { inlineRunner } from "../src/engine/run/tasks.ts";
import { samplesFor } from "../src/engine/samples/index.ts";
import { useCounts } from "./counts.ts";
import { catalogAt, HEALTHY, jsonFilesIn, readText } from "./data.ts";

const count = useCounts("catalogs");
const sources = readText("catalogs/SOURCES.md")
  .split("\n")
  .map((line) => line.split("|").map((cell) => cell.trim()));
const toolsColumn = sources.find((cells) => cells.includes("tools")).indexOf("tools");

/** The clients' rows are in the order of their harms, and no cause does a client's harm in more tools than its worst. */
function expectWorstFirst(report) {
  const harms = Object.keys(HARMS);
  const rows = report.usability.filter(({ level }) => level === "risky");
  const ranks = rows.flatMap(({ clients, reason }) =>
    clients.map((client) => {
      const own = report.findings.filter(
        (each) => chosenClient(each) === client && each.severity === "warning",
      );
      const rank = Math.min(...own.map(({ harm }) => harms.indexOf(harm)));
      const worst = own.filter(({ harm }) => harm === harms[rank]);
      const newest = worst.filter(({ versions }) => !versions);
      const counted = newest.length > 0 ? newest : worst;
      const toolsIn = ({ findings }) =>
        new Set(
          findings
            .map((at) => report.findings[at])
            .flatMap((each) => (counted.includes(each) ? each.tool : [])),
        ).size;
      const named = report.causes.find(({ id }) => id === worstCause(report.findings, client));
      expect(toolsIn(named), client).toBe(Math.max(...report.causes.map(toolsIn)));
      expect(reason.split(";")[0].includes("in versions"), client).toBe(newest.length === 0);
      return rank;
    }),
  );
  expect(ranks).toEqual(ranks.toSorted((a, b) => a - b));
}

describe.each(jsonFilesIn("catalogs"))("%s", (file) => {
  const catalog = catalogAt("catalogs", file);

  test("has the number of tools that SOURCES.md gives", () => {
    expect(catalog.tools).toHaveLength(Number(sources.find((cells) => cells[1] === file)[toolsColumn]));
    count("catalogs");
    count("tools", catalog.tools.length);
  });

  test("gives a valid sample for each tool", () => {
    const without = catalog.tools.filter((tool) => !samplesFor(tool).some(({ valid }) => valid));
    expect(without.map(({ name }) => name)).toEqual([]);
  });

  test("has a short default report, with one cause for each finding", async () => {
    const { findings, causes } = await analyze(catalog);
    const report = {
      wiretypeVersion: "",
      source: file,
      converter: "none",
      cost: catalogCost(catalog.tools),
      ...checkReport({ findings, clients: DEFAULT_CLIENTS, tools: catalog.tools }),
    };
    const print = (format) =>
      formatReport(format, report, { color: false, verbose: false }).trimEnd().split("\n");
    const errors = findings.filter(({ severity }) => severity === "error");

    if (HEALTHY.includes(file)) expect(errors).toEqual([]);
    expect(print("text").length).toBeLessThanOrEqual(errors.length > 0 ? 60 : 25);
    if (errors.length === 0)
      expect(print("github").filter((line) => line.startsWith("::")).length).toBeLessThanOrEqual(5);
    // An example call is left out only where the report has no line to spare.
    const withCall = report.causes.filter(({ severity, proof }) => severity !== "info" && proof !== null);
    if (print("text").length < (errors.length > 0 ? 60 : 25))
      expect(print("text").filter((line) => /Example (call|result)/.test(line))).toHaveLength(
        withCall.length,
      );
    expectWorstFirst(report);
    expect(causes.flatMap((cause) => cause.findings).sort((a, b) => a - b)).toEqual([...findings.keys()]);
  });

  test.each(CONVERTER_IDS)(
    "with converter %s, nothing crashes and each example call has its outcome",
    async (id) => {
      // Every client behind every converter would take several times as long.
      const clients = id === "none" ? CLIENT_IDS : DEFAULT_CLIENTS;
      const converter = getConverter(id);
      const { findings } = await check(inlineRunner, {
        catalog,
        setup: { converter },
        clients,
        skipsAdvice: true,
      });
      // The engine turns a crash within one tool into this finding.
      expect(findings.filter(({ rule }) => rule === "analysis/stopped")).toEqual([]);

      for (const [index, tool] of catalog.tools.entries()) {
        const prepared = await prepareTool(tool, converter, {});
        for (const finding of findings.filter(({ toolIndex }) => toolIndex === index)) {
          const { rule, severity, schema, pointer, client, witness, outcome } = finding;
          const about = `${tool.name} ${pointer}: ${rule}`;
          if (!witness) {
            if (finding.harm !== "not-checked")
              expect.soft(severity, `${about} has no example call`).not.toBe("error");
            continue;
          }
          const replay = schema === "output" ? runResult : runCall;
          const replayed = await replay(prepared, client ?? "spec", JSON.parse(JSON.stringify(witness)));
          expect.soft(replayed.outcome, about).toBe(outcome);
          count("example calls replayed");
        }
      }
    },
  );
});
