import { fireEvent } from "@testing-library/dom";
import { expect, test, vi } from "vitest";
import { openPlayground, screen, toolOf, within } from "../testing/playground.ts";

test("a catalog can be dropped, or pasted into a dialog or onto the page", async () => {
  const app = await openPlayground();
  const files = [new File([JSON.stringify({ tools: [toolOf("trim", {}), toolOf("mow", {})] })], "a.json")];
  fireEvent.drop(screen.getByRole("main"), { dataTransfer: { types: ["Files"], files } });
  await app.expectTools(["trim", "mow"]);

  await app.menu("Open", "Paste");
  const dialog = await screen.findByRole("dialog");
  await app.user.click(within(dialog).getByRole("textbox"));
  await app.user.paste("name: rake\ninputSchema:\n  type: object\n");
  await app.click("Open", dialog);
  await app.expectTools(["rake"]);
  await app.view("Catalog");
  using links = vi.spyOn(HTMLAnchorElement.prototype, "click").mockImplementation(() => {});
  await app.click("Download");
  expect(links.mock.contexts).toMatchObject([{ download: "catalog.yaml" }]);

  await app.paste(JSON.stringify(toolOf("dig", {})));
  await app.expectTools(["dig"]);
});
