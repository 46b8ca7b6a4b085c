import { expect, test, vi } from "vitest";

test("importing wiretype/zod adds no global, and leaves zod unconfigured", async () => {
  const z = await import("zod");
  const settings = () => [Object.keys(globalThis), { ...z.config() }];
  const before = settings();
  await import("../../zod.ts");
  expect(settings()).toEqual(before);
});

test.each([
  ["3", undefined],
  ["4.0.17", { version: { major: 4, minor: 0, patch: 17 } }],
])("wiretype/zod says that zod %s is too old", async (name, core) => {
  vi.resetModules();
  vi.doMock("zod", () => ({ core }));
  await expect(import("../../zod.ts")).rejects.toThrow(
    `needs zod 4.6 or later, but this project has zod ${name}.`,
  );
});
