import { IDBFactory } from "fake-indexeddb";
import type { Root } from "react-dom/client";
import { vi } from "vitest";
import "../../runtime/engine.worker.ts";

/** The React roots of the open page. */
export const roots: Root[] = [];
const listeners = vi.spyOn(window, "addEventListener");
const timers = vi.spyOn(window, "setTimeout");

/** Runs the page's entry at an address, with empty storage. */
export async function loadPage(address: string) {
  await closePage();
  vi.stubGlobal("indexedDB", new IDBFactory());
  localStorage.clear();
  sessionStorage.clear();
  history.pushState(null, "", address);
  document.body.innerHTML = '<div id="root"></div>';
  await import("../main.tsx");
}

export async function closePage() {
  for (const root of roots.splice(0)) root.unmount();
  document.body.innerHTML = "";
  for (const call of listeners.mock.calls.splice(0)) removeEventListener(...call);
  await vi.dynamicImportSettled();
  // A closed page must not save its draft or write its address later.
  for (const { value } of timers.mock.results.splice(0)) clearTimeout(value);
  // Reset the page's modules, which hold its state. `vi.resetModules` would also reload the slow engine.
  for (const [id, module] of __vitest_worker__.evaluatedModules.idToModuleMap) {
    if (/\/src\/ui\/(?!testing\/)/.test(id) && !id.startsWith("mock:"))
      Object.assign(module, { promise: undefined, exports: undefined, evaluated: false });
  }
}
