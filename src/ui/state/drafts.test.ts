import "fake-indexeddb/auto";
import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { IDBFactory } from "fake-indexeddb";
import fc from "fast-check";
import { beforeEach, expect, it, vi } from "vitest";
import { BLANK_CASE } from "../../case/case.ts";
import { decodeCase, encodeCase } from "../../case/codec.ts";
import { restoreCase } from "../../case/stored.ts";
import { FakeTab, fakeStorage } from "./testing/fake-tab.ts";
import { stepName } from "./testing/steps.ts";

const VERSIONS = { wiretype: "1", zod: "4", sdk: "1" };
vi.stubGlobal("fetch", async () => new Response("the example"));

// Compression takes real time, which would let the order of steps vary from run to run.
vi.mock("../../case/codec.ts", async () => {
  const { restoreCase, storeCase } = await import("../../case/stored.ts");
  return {
    encodeCase: async (state, versions) => `v1.${btoa(storeCase(state, versions))}`,
    decodeCase: async (link) => restoreCase(atob(link.replace(/\s/g, "").split("#v1.")[1])),
  };
});

let isFull = false;
const { put } = IDBObjectStore.prototype;
IDBObjectStore.prototype.put = function (...args) {
  if (isFull) throw new DOMException("Full", "QuotaExceededError");
  return put.apply(this, args);
};

function freshBrowser() {
  vi.stubGlobal("indexedDB", new IDBFactory());
  isFull = false;
}
beforeEach(freshBrowser);

/** Waits for pending storage operations, without running timers. */
async function waitForStorage() {
  for (let turn = 0; turn < 60; turn++) await setImmediate();
}

/** The page's own state modules, loaded anew into a tab. Cases are read here, not in a worker. */
async function loadPage(tab = new FakeTab()) {
  vi.resetModules();
  vi.stubGlobal("window", tab);
  vi.doMock("../compute/workers.ts", () => ({
    caseOfLink: decodeCase,
    caseOfStored: async (text) => restoreCase(text),
    senderClient: async ({ state }) => state.client,
    readCatalogText: async () => ({ ok: true, value: { format: "MCP" } }),
  }));
  const page = {
    tab,
    ...(await import("./startup.ts")),
    ...(await import("./case-store.ts")),
    ...(await import("./calls.ts")),
    ...(await import("./drafts.ts")),
    ...(await import("./history.ts")),
    ...(await import("./notices.ts")),
    ...(await import("./open-case.ts")),
    ...(await import("./saving.ts")),
  };
  await page.startUp();
  return page;
}

async function reload(page) {
  page.tab.unload();
  await waitForStorage();
  return loadPage(page.tab);
}

const messages = (page) =>
  page.noticeStore
    .getState()
    .map(({ message }) => message)
    .join(" ");
const wordsIn = (value) => JSON.stringify(value).match(/w\d+w/g) ?? [];
const fileOf = (text, name = "mine.json") => new File([text], name);

/** What a user finds by opening every draft in a new tab. */
async function allDrafts() {
  const page = await loadPage();
  const works = [];
  for (const draft of await page.listDrafts()) works.push((await page.loadDraft(draft)).work);
  return works;
}

it("gives back all that was typed, after any sequence of steps, unless it was deleted or the user was told", async () => {
  const rare = fc.constantFrom("delete draft", "fill storage", "undo");
  const step = fc.record({
    name: fc.oneof({ weight: 9, arbitrary: stepName }, { weight: 1, arbitrary: rare }),
    choice: fc.nat(5),
    pauses: fc.boolean(),
  });
  const property = fc.asyncProperty(
    fc.array(step, { minLength: 10, maxLength: 40, size: "max" }),
    async (steps) => {
      freshBrowser();
      const expectedWords = new Set();
      let count = 0;
      const word = () => {
        expectedWords.add(`w${++count}w`);
        return ` w${count}w`;
      };
      let page = await loadPage();
      let other = null;
      const draftAt = async (choice) => (await page.listDrafts())[choice];
      const actions = {
        "type call"() {
          const shown = page.currentSelection().shownCall ?? page.currentWork().payloads[0]?.text ?? "";
          page.typeCall("tool", shown + word());
        },
        "type catalog": () => page.editWork({ catalog: page.currentWork().catalog + word() }),
        "type code": () => page.editWork({ code: { own: (page.currentWork().code.own ?? "") + word() } }),
        "overwrite catalog": () => page.replaceWork({ catalog: word() }, "Replaced."),
        "show sample": () => page.setSelection({ tool: "tool", shownCall: "a sample" }),
        "change view": (choice) => page.navigate({ view: choice % 2 ? "tree" : "catalog" }),
        // A large text is saved after a pause.
        "open file": (choice) => page.openFile(fileOf(choice === 0 ? "x".repeat(400_000) : "a file")),
        "open example": () => page.openExample({ file: "example.json", settings: {} }),
        "paste catalog": () => page.openPasted(word()),
        "follow link": async () => page.tab.follow(`#${await encodeCase(page.caseAsShown(), VERSIONS)}`),
        async "open draft"(choice) {
          const draft = await draftAt(choice);
          if (draft) await page.openDraft(draft);
        },
        back: () => page.tab.back(),
        async reload() {
          const before = page.caseOf();
          const isKept =
            page.caseStore.getState().editedAt !== null && !isFull && !/could not/.test(messages(page));
          page = await reload(page);
          if (isKept) expect(page.caseOf()).toEqual(before);
        },
        async "other tab"() {
          [page, other] = [other ?? (await loadPage()), page];
        },
        async "delete draft"(choice) {
          const draft = await draftAt(choice);
          if (!draft) return;
          const shown = [page, other]
            .map((each) => each?.caseStore.getState())
            .filter((open) => open?.draftId === draft.id);
          for (const each of wordsIn([await page.readDraft(draft.id), shown])) expectedWords.delete(each);
          await page.discardDraft(draft);
        },
        "fill storage"() {
          isFull = !isFull;
        },
        undo: () =>
          page.noticeStore
            .getState()
            .find(({ action }) => action?.label === "Undo")
            ?.action.run(),
      };

      for (const { name, choice, pauses } of steps) {
        const before = page.currentWork();
        await actions[name](choice);
        if (pauses || isFull) page.tab.runTimers();
        await waitForStorage();
        if (/could not be saved/.test(messages(page)))
          for (const each of wordsIn([before, page.currentWork()])) expectedWords.delete(each);
      }
      isFull = false;
      for (const each of [page, other]) each?.tab.unload();
      await waitForStorage();
      expect(wordsIn(await allDrafts())).toEqual(expect.arrayContaining([...expectedWords]));
    },
  );
  await fc.assert(property, {
    endOnFailure: true,
    seed: Number(process.env.SEED ?? 11),
    numRuns: Number(process.env.RUNS ?? 25),
  });
}, 600_000);

it("keeps the work of two tabs that began with one draft", async () => {
  const first = await loadPage();
  first.typeCall("tool", "w1w");
  await waitForStorage();
  const second = await loadPage();
  expect(wordsIn(second.currentWork())).toEqual(["w1w"]);
  second.typeCall("tool", "w2w");
  first.navigate({ view: "tree" });
  first.tab.runTimers();
  await waitForStorage();
  expect(wordsIn(await allDrafts()).sort()).toEqual(["w1w", "w2w"]);
});

it("deletes only unedited drafts when there are too many", async () => {
  const page = await loadPage();
  await page.openFile(fileOf("a file"));
  page.editWork({ catalog: "w1w" });
  for (let times = 0; times < 12; times++) await page.openFile(fileOf("another"));
  await waitForStorage();
  const drafts = await allDrafts();
  expect(drafts).toHaveLength(6);
  expect(wordsIn(drafts)).toEqual(["w1w"]);
});

it("reloads into the later of two drafts that were saved in one millisecond", async () => {
  const page = await loadPage();
  const now = vi.spyOn(Date, "now").mockReturnValue(Date.now());
  await page.openFile(fileOf("a file"));
  for (const catalog of ["first", "second", "third"]) page.replaceWork({ catalog }, "Replaced.");
  now.mockRestore();
  expect((await reload(page)).currentWork().catalog).toBe("third");
});

it("reloads from the address while storage is full, and from the draft once that is newer", async () => {
  let page = await loadPage();
  page.editWork({ catalog: "saved" });
  await waitForStorage();
  isFull = true;
  page.editWork({ catalog: "in the address" });
  page.tab.runTimers();
  await waitForStorage();
  page = await reload(page);
  expect(page.currentWork().catalog).toBe("in the address");
  isFull = false;
  page.editWork({ catalog: "saved again" });
  expect((await reload(page)).currentWork().catalog).toBe("saved again");
});

it("says that work is kept only when it is", async () => {
  for (const full of [false, true]) {
    const page = await loadPage();
    isFull = full;
    page.typeCall("tool", "mine");
    await page.openPasted("another");
    await waitForStorage();
    expect(/is kept/.test(messages(page))).toBe(!full);
    expect(/earlier work could not be saved/.test(messages(page))).toBe(full);
  }
});

it("goes Back to the previous view, and then to the previous case as it was left", async () => {
  let page = await loadPage();
  await page.openFile(fileOf("first"));
  page.editWork({ catalog: "first, edited" });
  await page.openFile(fileOf("second"));
  page.navigate({ view: "tree" });
  page = await reload(page);
  for (const expected of [
    { catalog: "second", view: "summary" },
    { catalog: "first, edited", view: "summary" },
  ]) {
    page.tab.back();
    await waitForStorage();
    expect(page.caseOf()).toMatchObject(expected);
  }
});

it("opens a link that was wrapped over lines", async () => {
  const page = await loadPage();
  const link = `https://example.com/#${await encodeCase({ ...BLANK_CASE, catalog: "linked" }, VERSIONS)}`;
  await page.openPasted(link.replace(/.{30}/g, "$&\n  "));
  expect(page.currentWork().catalog).toBe("linked");
});

it("moves the drafts of Wiretype 0.1 out of localStorage, whole, and only once they are safe", async () => {
  const { localStorage } = JSON.parse(readFileSync("e2e/frozen/version-1.json", "utf8"));
  const storage = fakeStorage({ ...localStorage });
  isFull = true;
  await loadPage(new FakeTab(storage));
  expect(storage.items).toEqual(localStorage);

  isFull = false;
  const page = await loadPage(new FakeTab(storage));
  expect(page.caseOf()).toEqual(restoreCase(localStorage["wiretype.draft.kiln"]).state);
  expect(storage.items).toEqual({});
});

it("opens a frozen draft of database version 1", async () => {
  const frozen = JSON.parse(readFileSync("src/ui/state/frozen/drafts-1.json", "utf8"));
  const { openDB } = await import("idb");
  const db = await openDB("wiretype", 1, {
    upgrade(created) {
      for (const [name, value] of Object.entries(frozen)) created.createObjectStore(name).put(value, "kiln");
    },
  });
  db.close();
  expect((await loadPage()).caseOf()).toMatchObject({
    catalog: frozen.catalogs,
    catalogName: "kiln.json",
    converter: "opaque",
    payloads: [{ tool: "fire_kiln", text: "{" }],
  });
});

it("opens the database again after it failed to open", async () => {
  vi.resetModules();
  vi.stubGlobal("window", new FakeTab());
  const { readDraft } = await import("./drafts.ts");
  vi.spyOn(indexedDB, "open").mockImplementationOnce(() => {
    throw new Error("Storage is busy.");
  });
  await expect(readDraft("none")).rejects.toThrow("busy");
  expect(await readDraft("none")).toBeUndefined();
});

it("takes the secrets out of a draft of Wiretype 0.1, and keeps the names that it listed as secrets", async () => {
  const frozen = JSON.parse(readFileSync("src/ui/state/frozen/drafts-1-secrets.json", "utf8"));
  const { openDB } = await import("idb");
  const db = await openDB("wiretype", 1, {
    upgrade(created) {
      for (const [name, value] of Object.entries(frozen)) created.createObjectStore(name).put(value, "kiln");
    },
  });
  expect((await loadPage()).caseOf()).toMatchObject({
    catalog: frozen.catalogs.replace("tok-4f9a1c7e22d0", "[hidden]"),
    payloads: [{ tool: "fire_kiln", text: '{"customer_id":"[hidden]"}' }],
  });
  expect(JSON.stringify([await db.getAll("cases"), await db.getAll("catalogs")])).not.toContain("4f9a1c7e");
  db.close();
});
