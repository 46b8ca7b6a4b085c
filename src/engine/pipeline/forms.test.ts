import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readCatalog } from "../catalog/read.ts";
import { CLIENT_IDS } from "../clients/ids.ts";
import { getConverter } from "../hosts/converters/registry.ts";
import { propertyForms } from "./follow.ts";
import { prepareTool } from "./prepare.ts";

const { tools } = readCatalog(readFileSync("public/examples/document-editor.json", "utf8"));
const prepare = (properties, rest = {}) =>
  prepareTool({ name: "t", inputSchema: { type: "object", properties, ...rest } }, getConverter("none"), {});

test.each(["none", "opaque"])(
  "with %s, each client is in one group, which has its model view",
  async (id) => {
    for (const tool of tools) {
      const prepared = await prepareTool(tool, getConverter(id), {});
      for (const name of Object.keys(tool.inputSchema.properties)) {
        const { path, forms } = await propertyForms(prepared, CLIENT_IDS, `/properties/${name}`, []);
        expect(path).toEqual([name]);
        expect(forms.flatMap(({ clients }) => clients).sort()).toEqual(CLIENT_IDS.toSorted());
        for (const { clients, schemas } of forms)
          for (const client of clients) {
            const { view } = await prepared.routedToolFor(client);
            expect(schemas === null).toBe(view.blockedBy !== null);
            expect(schemas?.[0]).toEqual(view.schema?.properties?.[name]);
          }
      }
    }
  },
);

test("a property of a union's second branch is not mistaken for that of the first", async () => {
  const branch = (kind) => ({ type: "object", properties: { kind: { type: "string", enum: [kind] } } });
  const prepared = await prepare({ shape: { oneOf: [branch("dot"), branch("line")] } });
  const pointer = "/properties/shape/oneOf/1/properties/kind";
  const { forms } = await propertyForms(prepared, CLIENT_IDS, pointer, []);
  const shown = forms.filter(({ schemas }) => schemas?.length).map(({ schemas }) => JSON.stringify(schemas));
  expect(shown.length).toBeGreaterThan(0);
  for (const text of shown) expect(text).toContain("line");
});

test("a `$ref` comes with its definition, and clients that lose the tool are a group", async () => {
  const Jars = { type: "array" };
  const prepared = await prepare({ jars: { $ref: "#/$defs/Jars" }, lids: Jars }, { $defs: { Jars } });
  const blockers = [{ client: "codex", tool: "other" }];
  const { forms } = await propertyForms(prepared, ["spec", "vscode", "codex"], "/properties/jars", blockers);
  expect(forms).toMatchObject([
    { clients: ["vscode", "codex"], schemas: null },
    { clients: ["spec"], schemas: [{ $ref: "#/$defs/Jars" }, Jars], isAsWritten: true },
  ]);
});
