import { Argument } from "commander";
import { CLIENT_IDS, type ClientId, DEFAULT_CLIENTS, descriptorOf } from "../../engine/clients/ids.ts";
import { createCommand, formatOption } from "../options.ts";
import { InputError, print, printJson } from "../output.ts";

interface Flags {
  format: "text" | "json";
}

export const rules = createCommand(
  "rules",
  "list the rules, or show one with its advice, evidence and examples",
  ["wiretype rules", "wiretype rules vscode/union-coerced", "wiretype rules tuple"],
)
  .argument("[id]", "a rule, a family such as codex, a cause, or any word of a title")
  .addOption(formatOption("how to print it"))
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

export const clients = createCommand("clients", "list the clients, or show one's stages and their rules", [
  "wiretype clients",
  "wiretype clients codex",
])
  .addArgument(new Argument("[id]", "a client").choices(CLIENT_IDS))
  .addOption(formatOption("how to print it"))
  .action(async (wanted: ClientId | undefined, { format }: Flags) => {
    if (format === "json") {
      const described = (wanted ? [wanted] : CLIENT_IDS).map((id) => {
        const { label, kind, stages } = descriptorOf(id);
        return { id, label, kind, isDefault: DEFAULT_CLIENTS.includes(id), stages };
      });
      return printJson({ version: 1, clients: described });
    }
    const { clientListText, clientText } = await import("../../engine/formats/reference-text.ts");
    const { loadRoute } = await import("../../engine/clients/load.ts");
    print(wanted ? clientText(await loadRoute(wanted)) : clientListText());
  });
