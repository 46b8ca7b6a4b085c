import { expect, it } from "vitest";
import { Lru } from "./lru.ts";

it("keeps a promise unless it rejects", async () => {
  const cache = new Lru(2);
  await expect(cache.getOrCreate("a", () => Promise.reject(new Error("offline")))).rejects.toThrow();
  expect(await cache.getOrCreate("a", async () => 1)).toBe(1);
  expect(await cache.getOrCreate("a", async () => 2)).toBe(1);
});
