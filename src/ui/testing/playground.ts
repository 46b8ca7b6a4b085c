import { readFileSync } from "node:fs";
import { screen, waitFor, within } from "@testing-library/dom";
import userEvent from "@testing-library/user-event";
import { expect, vi } from "vitest";
import { loadPage } from "./page.ts";

export { screen, waitFor, within } from "@testing-library/dom";

export const EXAMPLE = readFileSync("public/examples/document-editor.json", "utf8");

export function toolOf(name: string, properties: object, rest: object = {}) {
  return { name, inputSchema: { type: "object", properties, ...rest } };
}

type Words = string | RegExp;
/** An element, or its test id. */
type Target = HTMLElement | string;

const elementOf = (target: Target) => (typeof target === "string" ? screen.getByTestId(target) : target);

/**
 * Starts the whole page over the real engine, with empty storage, and closes the page that was open.
 * Without a link, it waits for the first verdict.
 */
export async function openPlayground(link?: string): Promise<Playground> {
  await loadPage(link ?? "/");
  const app = new Playground();
  await screen.findByTestId("tool-list");
  if (!link) await app.expectOutcome("altered");
  return app;
}

/** Operates the page as a user would. Each method waits for the elements that it needs. */
export class Playground {
  readonly user = userEvent.setup({ delay: null, pointerEventsCheck: 0 });

  /** The rows of the tool list. */
  tools() {
    return within(screen.getByTestId("tool-list")).queryAllByRole("option");
  }

  expectTools(names: string[]) {
    return waitFor(() => expect(this.tools().map((row) => row.firstChild?.textContent)).toEqual(names));
  }

  expectText(target: Target, words: Words) {
    return waitFor(() => expect(elementOf(target)).toHaveTextContent(words));
  }

  expectOutcome(outcome: string, words?: Words) {
    return waitFor(() => {
      const verdict = screen.getByTestId("call-outcome");
      if (words) expect(verdict).toHaveTextContent(words);
      expect(verdict).toHaveAttribute("data-outcome", outcome);
    });
  }

  async expectNoVerdict(words: Words) {
    await this.expectText(await screen.findByRole("region", { name: "Verdict" }), words);
    expect(screen.queryByTestId("call-outcome")).toBeNull();
  }

  expectSelected(name: string, value: string) {
    return waitFor(() => expect(screen.getByRole("combobox", { name })).toHaveValue(value));
  }

  /** The first element that matches a CSS selector, for what has no role or test id. */
  find(selector: string, parent: Target = document.body) {
    return waitFor(() => {
      const found = elementOf(parent).querySelector<HTMLElement>(selector);
      if (!found) throw new Error(`Nothing matches ${selector}.`);
      return found;
    });
  }

  /** The first list item that has these words. */
  item(words: string, parent: Target) {
    return waitFor(() => {
      const items = within(elementOf(parent)).getAllByRole("listitem");
      const found = items.find((item) => item.textContent.includes(words));
      if (!found) throw new Error(`No list item has "${words}".`);
      return found;
    });
  }

  /** The first enabled button of this name. */
  button(name: Words, parent: Target = document.body) {
    return waitFor(() => {
      const [button] = within(elementOf(parent)).getAllByRole("button", { name });
      expect(button).toBeEnabled();
      return button;
    });
  }

  async click(name: Words, parent?: Target) {
    await this.user.click(await this.button(name, parent));
  }

  async toggle(label: Words) {
    await this.user.click(await screen.findByLabelText(label));
  }

  /** Chooses an option by its value or its text. */
  async select(name: string, option: string) {
    const [select, chosen] = await waitFor(() => {
      const select = screen.getByRole<HTMLSelectElement>("combobox", { name });
      const chosen = [...select.options].find((each) => [each.value, each.textContent].includes(option));
      if (!chosen) throw new Error(`${name} has no option "${option}".`);
      return [select, chosen];
    });
    await this.user.selectOptions(select, chosen);
  }

  /** A node of the pipeline, by the start of its name. */
  stage(name: string) {
    return waitFor(() => {
      const nodes = screen.getAllByTestId("pipeline-stage");
      const found = nodes.find((node) => node.textContent.startsWith(name));
      if (!found) throw new Error(`The pipeline has no node "${name}".`);
      return found;
    });
  }

  /** Goes to a step of the story, by its title. */
  async step(title: string) {
    const option = await screen.findByRole<HTMLOptionElement>("option", { name: new RegExp(`: ${title}$`) });
    await this.select("Step", option.value);
  }

  async view(name: string) {
    await this.user.click(await screen.findByRole("tab", { name: new RegExp(`^${name}`) }));
  }

  async tool(name: string) {
    const list = within(screen.getByTestId("tool-list"));
    await this.user.click(await list.findByText(name));
  }

  async menu(name: string, item: Words) {
    // The button is replaced when the menu's code has loaded.
    await waitFor(() => expect(screen.getByRole("button", { name })).toHaveAttribute("aria-expanded"));
    await this.click(name);
    const matches = typeof item === "string" ? (text: string) => text.includes(item) : item;
    const [first] = await screen.findAllByRole("menuitem", { name: matches });
    await this.user.click(first);
  }

  /** Chooses a file in a file input. */
  async upload(input: Target, content: string | Uint8Array | object, name: string) {
    const isData = typeof content !== "string" && !ArrayBuffer.isView(content);
    await this.user.upload(
      elementOf(input),
      new File([isData ? JSON.stringify(content, null, 2) : content], name),
    );
  }

  async open(content: string | Uint8Array | object, name = "mine.json") {
    await this.upload("catalog-file", content, name);
    await waitFor(() => screen.queryByTestId("error") ?? screen.getByRole("heading", { name }));
  }

  /** Opens a file, and goes on from its summary to its first tool. */
  async load(content: string | Uint8Array | object, name?: string) {
    await this.open(content, name);
    if (screen.queryByRole("tab", { name: /^Summary/, selected: true })) await this.view("Schema");
  }

  /** Follows a link in the open page. */
  follow(link: string) {
    history.pushState(null, "", link);
    dispatchEvent(new PopStateEvent("popstate"));
  }

  /** Pastes while no field has the focus. */
  async paste(text: string) {
    await this.user.click(screen.getByRole("heading", { name: "Wiretype" }));
    await this.user.paste(text);
  }

  /** Replaces all the text of the editor in `target`. */
  async replaceText(target: Target, text: string) {
    (await this.find(".editor textarea", target)).focus();
    await this.user.paste(text);
  }

  /** What an action puts on the clipboard. */
  async copied(action: () => Promise<unknown>) {
    await navigator.clipboard.writeText("");
    await action();
    await waitFor(async () => expect(await navigator.clipboard.readText()).not.toBe(""));
    return navigator.clipboard.readText();
  }

  share(item: Words) {
    return this.copied(() => this.menu("Share", item));
  }

  /** The text of the file that an action downloads. */
  async downloaded(action: () => Promise<unknown>) {
    using files = vi.spyOn(URL, "createObjectURL");
    using links = vi.spyOn(HTMLAnchorElement.prototype, "click").mockImplementation(() => {});
    await action();
    await waitFor(() => expect(links).toHaveBeenCalled());
    return (files.mock.calls[0][0] as Blob).text();
  }

  /** Opens the summary, and waits until the analysis is complete. */
  async summary() {
    await this.view("Summary");
    return this.find("[data-testid=catalog-summary][aria-busy=false]");
  }

  /** The card of the cause that has a rule's findings, with its locations expanded. */
  async finding(rule: string) {
    const expand = async (parent: HTMLElement, name?: RegExp) => {
      const [button] = within(parent).queryAllByRole("button", { name, expanded: false });
      if (button) await this.user.click(button);
    };
    await expand(await this.summary(), /^\d+ notes?,/);
    const card = await this.find(`[data-rules~="${rule}"]`);
    await expand(await this.find(".cause-head", card));
    await expand(card, /^\d+ locations?/);
    return card;
  }
}
