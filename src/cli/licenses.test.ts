import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, it } from "vitest";

it("ships a notice for every package in the Node build", () => {
  const notices = ["licenses.txt", "licenses-zod.txt"]
    .map((file) => readFileSync(join(inject("cliBuild"), file), "utf8"))
    .join("\n");
  expect(inject("cliPackages")).toEqual(expect.arrayContaining(["zod", "commander"]));
  // The SDK has `fast-uri` built in, so that is no module of the build.
  expect([...inject("cliPackages"), "fast-uri"].filter((name) => !notices.includes(`\n${name} `))).toEqual(
    [],
  );
});
