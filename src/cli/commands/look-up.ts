import { Argument, Command, Option } from "commander";
import { CLIENT_IDS, type ClientId, DEFAULT_CLIENTS } from "../../engine/clients/ids.ts";
import { ROUTES } from "../../engine/clients/routes.ts";
import { examples } from "../options.ts";
import { InputError, print, printJson } from "../output.ts";

interface Flags {
  format: "text" | "json";
}

const formatOption = (): Option =>
  new Option("--format <format>", "how to print it").choices(["text", "json"]).default("text");

export const rules = new Command("rules")
  .description("list the rules, or show one with its advice, evidence and examples")
  .argument("[id]", "a rule, a family such as codex, a cause, or any word of a title")
  .addOption(formatOption())
  .addHelpText(
    "after",
    examples("wiretype rules", "wiretype rules vscode/union-coerced", "wiretype rules tuple"),
  )
  .action(async (wanted: string | undefined, { format }: Flags) => {
    const all = await (await import("../../engine/run/rules.ts")).loadRules();
    const word = wanted?.replace(/\*$/, "").toLowerCase() ?? "";
    const exact = all.filter(({ id }) => id === wanted);
    const found =
      exact.length > 0
        ? exact
        : all.filter(({ id, cause, title }) => `${id} ${cause} ${title}`.toLowerCase().includes(word));
    if (!found[0]) throw new InputError(`No rule matches \`${wanted}\`; \`wiretype rules\` lists them all.`);
    if (format === "json") return printJson({ version: 1, rules: found });
    const { ruleListText, ruleText } = await import("../../engine/formats/reference-text.ts");
    print(found.length === 1 ? ruleText(found[0]) : ruleListText(found));
  });

export const clients = new Command("clients")
  .description("list the clients, or show one's stages and their rules")
  .addArgument(new Argument("[id]", "a client").choices(CLIENT_IDS))
  .addOption(formatOption())
  .addHelpText("after", examples("wiretype clients", "wiretype clients codex"))
  .action(async (wanted: ClientId | undefined, { format }: Flags) => {
    if (format === "json") {
      const described = (wanted ? [wanted] : CLIENT_IDS).map((id) => {
        const { label, kind, stages } = ROUTES[id];
        return { id, label, kind, isDefault: DEFAULT_CLIENTS.includes(id), stages };
      });
      return printJson({ version: 1, clients: described });
    }
    const { clientListText, clientText } = await import("../../engine/formats/reference-text.ts");
    const { loadRoute } = await import("../../engine/clients/load.ts");
    print(wanted ? clientText(await loadRoute(wanted)) : clientListText());
  });
