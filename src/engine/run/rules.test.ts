import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import * as z3 from "zod/v3";
import { DOCS, generatedPages } from "../../../scripts/rule-docs.ts";
import { catalogOfCode } from "../../sandbox/catalog.ts";
import { loadCode } from "../../sandbox/load.ts";
import { readCatalog } from "../catalog/read.ts";
import { catalogBlockers } from "../clients/blockers.ts";
import { newestClientWith } from "../clients/history.ts";
import { bareId, CLIENT_IDS } from "../clients/ids.ts";
import { loadAllStages } from "../clients/load.ts";
import { routeTool } from "../clients/routed-tool.ts";
import { giveResult, sendCall } from "../clients/send.ts";
import { allRules, rulesFor } from "../clients/stage.ts";
import { routeOf } from "../clients/testing/routes.ts";
import { compareHarm, isAtLeastAsBad } from "../findings/order.ts";
import { patchContextOf } from "../fixes/patch.ts";
import { PATCHES } from "../fixes/patches/index.ts";
import { clientText } from "../formats/reference-text.ts";
import { getConverter } from "../hosts/converters/registry.ts";
import { catalogText } from "../rules/examples.ts";
import { DEFINED_RULES } from "../rules/rule.ts";
import { asObject } from "../schema/walk.ts";
import { analyze, checkServer, explain, simulate } from "./library.ts";
import { review } from "./review.ts";
import { loadRules } from "./rules.ts";
import { inlineRunner } from "./tasks.ts";

// Each rule's examples run on the newest versions that have it.
const rules = (await loadRules()).map((rule) => ({
  ...rule,
  clients: rule.clients.map((id) => newestClientWith(id, rule)),
}));

/** The findings of the command that fits an example. */
async function run(example, clients) {
  const { zod, serverCode, converterCode, before, error, call, result } = example;
  const load = (id, code) => loadCode({ id, code, zod: 4, sdk: 1 });
  const converter = converterCode ? (await load("own", converterCode)).converter : example.converter;
  if (zod) {
    const server = new McpServer({ name: "test", version: "1" });
    server.registerTool("my_tool", new Function("z", "z3", `return ${zod}`)(z, z3), () => ({ content: [] }));
    return (await checkServer(server)).findings;
  }
  const catalog = serverCode
    ? catalogOfCode((await load("own-server", serverCode)).contents)
    : readCatalog(catalogText(example));
  if (error) return (await explain(catalog, { error })).culprits.map(({ finding }) => finding);
  if (before) {
    const setup = { converter: getConverter(converter) };
    const earlier = { catalog: readCatalog(catalogText({ tools: before })), setup };
    return (await review(inlineRunner, { before: earlier, after: { catalog, setup } })).findings;
  }
  if (result) {
    const verdict = (await simulate(catalog, { tool: "my_tool", client: clients[0], result })).result;
    return [{ rule: (verdict.rejectedBy ?? verdict.lostBy)?.rule.id }];
  }
  if (call) {
    // Without the provider, which may reject the tool before the client sees any call.
    const route = routeOf(clients[0]);
    const stages = route.stages.filter(({ kind }) => kind !== "provider");
    const { firings } = sendCall(routeTool({ ...route, stages }, catalog.tools[0]), call);
    return firings.map(({ rule }) => ({ rule: rule.id }));
  }
  return (await analyze(catalog, { converter, clients })).findings;
}

/** A harmless rule gives no finding. It applies if the client behaves differently without it. */
async function changesBehaviour({ id, clients }, example) {
  const [tool] = readCatalog(catalogText(example)).tools;
  const behaviourOf = async (route) => {
    // A fresh copy, because the work of each stage is cached by tool.
    const routed = routeTool(route, { ...tool });
    const call = example.call && sendCall(routed, example.call);
    return [routed.view, call, example.result && (await giveResult(routed, example.result))];
  };
  const route = routeOf(clients[0]);
  const stages = route.stages.map((stage) => ({
    ...stage,
    rules: stage.rules.filter((rule) => rule.id !== id),
  }));
  return !isDeepStrictEqual(await behaviourOf(route), await behaviourOf({ ...route, stages }));
}

describe.each(rules)("$id", (rule) => {
  const { flags, passes, ...shared } = rule.examples;
  const isHarmlessClientRule = rule.harm === "none" && rule.clients.length > 0;
  const fires = async (members) => {
    const example = { ...shared, ...members };
    if (isHarmlessClientRule) return changesBehaviour(rule, example);
    const found = await run(example, rule.clients.length > 0 ? rule.clients : undefined);
    const own = found.filter((finding) => finding.rule === rule.id);
    // The docs promise that no finding is worse than its rule.
    for (const finding of own.filter(({ severity }) => severity)) {
      expect(isAtLeastAsBad(rule, finding), `severity ${finding.severity}`).toBe(true);
      expect(compareHarm(rule, { ...finding, severity: rule.severity }), finding.harm).toBeLessThanOrEqual(0);
    }
    return own.length > 0;
  };

  test("flags one example, and passes the other", async () => {
    expect(await fires(flags), "`flags` must trigger the rule").toBe(true);
    if (passes) expect(await fires(passes), "`passes` must not trigger the rule").toBe(false);
    else expect(isHarmlessClientRule, "the rule needs a `passes` example").toBe(true);
  });
});

test("a rule that is listed for a client runs for it, and a provider's rule fires on its example", () => {
  const inputSchema = { type: "object", properties: {}, required: [], additionalProperties: false };
  const silent = rules.flatMap(({ id, clients, examples }) =>
    clients.flatMap((client) => {
      const route = routeOf(client);
      const { strict } = routeTool(route, { name: "t", description: "T.", inputSchema }).view.sent;
      const stage = route.stages.find((each) => rulesFor(each, { strict }).some((rule) => rule.id === id));
      // A client with a strict mode sends some tools without it.
      const owner = stage ?? route.stages.find((each) => each.rules.some((rule) => rule.id === id));
      if (!owner) return `${id} does not run for ${client}`;
      if (owner.kind !== "provider") return [];
      // The provider alone, since many clients repair the example before it gets there.
      const alone = { ...route, stages: [owner] };
      const catalog = readCatalog(catalogText({ ...examples, ...examples.flags }));
      const { firings } = routeTool(alone, { ...catalog.tools[0], strict: stage && strict }).view;
      const all = [...firings, ...catalogBlockers(alone, catalog).map(({ firing }) => firing)];
      return all.some(({ rule }) => rule.id === id) ? [] : `${id} does not fire for ${client}`;
    }),
  );
  expect(silent).toEqual([]);
});

test("`wiretype clients ID` and `wiretype rules` list the same rules for a client", () => {
  for (const client of CLIENT_IDS) {
    const shown = clientText(routeOf(client)).match(/(?<=^ {2})[\w-]+\/[\w-]+/gm);
    const listed = rules.filter(({ clients }) => clients.map(bareId).includes(client)).map(({ id }) => id);
    expect(new Set(shown), client).toEqual(new Set(listed));
  }
});

test("every rule has advice, and every rule of a client has evidence", () => {
  const incomplete = rules.filter(
    ({ advice, clients, evidence }) => advice === "" || (clients.length > 0 && evidence.length === 0),
  );
  expect(incomplete.map(({ id }) => id)).toEqual([]);
});

test("stages share an id only for one and the same rule", async () => {
  const all = [...DEFINED_RULES.values(), ...(await loadAllStages()).flatMap(allRules)];
  expect(new Set(all.map(({ id, title, summary }) => id + title + summary)).size).toBe(rules.length);
});

test("`explain` joins a title and a summary, so the summary does not repeat the outcome", async () => {
  const outcome = /(?:is|be) (?:rejected|erased|dropped|skipped)|fail(?:s|ed)? the request/;
  const repeating = (await loadAllStages()).flatMap(allRules).filter(({ title, summary = "", errors }) => {
    const [said] = outcome.exec(title) ?? [];
    return errors && said && summary.includes(said);
  });
  expect(repeating.map(({ id }) => id)).toEqual([]);
});

test("the advice for a keyword that Gemini rejects is for the server's author, and names the subset", () => {
  const { advice } = rules.find(({ id }) => id === "gemini/unknown-keyword");
  expect(advice).toMatch(/^Remove the keyword.* take only `type`, .*`propertyOrdering`\.$/);
});

test("on every flagged example, a patch has only the effects that it declares", () => {
  const tools = rules.flatMap(({ examples }) => examples.flags.tools ?? examples.tools ?? []);
  for (const { inputSchema: root } of tools.filter(({ inputSchema }) => inputSchema?.type)) {
    const context = patchContextOf(root, { target: "input" });
    for (const [pointer, node] of [
      ["", root],
      ["/properties/value", root.properties?.value ?? {}],
    ]) {
      for (const [id, patch] of Object.entries(PATCHES)) {
        const proposal = patch.propose({ ...context, pointer, node: asObject(node), rejected: ["pattern"] });
        if (typeof proposal === "object" && (proposal.effect || patch.effects.length > 1))
          expect(patch.effects, id).toContain(proposal.effect);
      }
    }
  }
});

test("the generated docs are current: run `npm run docs:rules`", async () => {
  const unpadded = (text) => text.replace(/-{3,}/g, "---").replace(/\s+/g, " ");
  for (const [path, text] of await generatedPages())
    expect(unpadded(readFileSync(new URL(path, DOCS), "utf8")), path).toBe(unpadded(text));
});

test("no rule that does harm has the cause that calls it harmless", () => {
  expect(rules.filter(({ cause, harm }) => cause === "client-habit" && harm !== "none")).toEqual([]);
});
