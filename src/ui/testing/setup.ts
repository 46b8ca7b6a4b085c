// Runs before each file of component tests. It replaces Monaco and the worker, and supplies what happy-dom lacks.
import "@testing-library/jest-dom/vitest";
import "fake-indexeddb/auto";
import { readFile } from "node:fs/promises";
import { configure } from "@testing-library/dom";
import { afterEach, beforeEach, expect, vi } from "vitest";
import { closePage, roots } from "./page.ts";

vi.mock("../editor/MonacoEditor.tsx", async () => ({ default: (await import("./editors.tsx")).EditorStub }));
vi.mock("../editor/MonacoDiff.tsx", async () => ({ default: (await import("./editors.tsx")).DiffStub }));
vi.mock("../../runtime/page-link.ts", async () => {
  const { askPage, inProcessWorker } = await import("./worker.ts");
  return {
    servePage(handlers: object) {
      vi.stubGlobal("Worker", inProcessWorker(handlers));
      return askPage;
    },
  };
});
vi.mock("react-dom/client", async (original) => {
  const { createRoot } = await original();
  return {
    createRoot(container: HTMLElement) {
      roots.push(createRoot(container));
      return roots.at(-1);
    },
  };
});

// With this method, React's development build times each render for the browser's developer tools, which is slow.
console.timeStamp = undefined;

configure({
  asyncUtilTimeout: 20_000,
  // No style sheet is loaded, so the slow test for hidden elements would find none.
  defaultHidden: true,
  // By default each failed try of a query prints the whole page.
  getElementError: (message) => new Error(message ?? undefined),
});

vi.stubGlobal("fetch", async (path: string) => new Response(await readFile(`public/${path}`, "utf8")));

// There is no layout, and a virtual list draws only the rows that fit.
Object.defineProperties(HTMLElement.prototype, {
  offsetHeight: { configurable: true, get: () => 30 },
  clientHeight: { configurable: true, get: () => 900 },
});

beforeEach(() => void vi.spyOn(console, "error").mockClear());
afterEach(async () => {
  await closePage();
  expect(console.error).not.toHaveBeenCalled();
});
