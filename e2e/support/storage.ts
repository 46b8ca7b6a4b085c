import type { Page } from "@playwright/test";

/** The text of every draft, or the start of a long one. */
export function storedText(page: Page) {
  return page.evaluate(async () => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const db = await result(indexedDB.open("wiretype"));
    const stores = ["cases", "catalogs"].map((name) =>
      result(db.transaction(name).objectStore(name).getAll()),
    );
    return (await Promise.all(stores))
      .flat()
      .map((text) => text.slice(0, 50_000))
      .join();
  });
}
