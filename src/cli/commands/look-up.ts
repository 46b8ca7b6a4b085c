import {
  CLIENT_IDS,
  type ClientId,
  clientLabel,
  DEFAULT_CLIENTS,
  descriptorOf,
  productOf,
} from "../../engine/clients/ids.ts";
import { RELEASES } from "../../engine/clients/releases.ts";
import { clientId, Subcommand } from "../options.ts";
import { InputError, print, printJson } from "../output.ts";

interface Flags {
  format: "text" | "json";
}

export const rules = new Subcommand("rules")
  .description("list the rules, or show one with its advice, evidence and examples")
  .examples("wiretype rules", "wiretype rules vscode/union-coerced", "wiretype rules tuple")
  .argument("[id]", "a rule, a family such as codex, a cause, or any word of a title")
  .formatOption("how to print it")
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

export const clients = new Subcommand("clients")
  .description("list the clients, or show one's stages and their rules")
  .examples("wiretype clients", "wiretype clients codex", "wiretype clients claude-code@2.1.233")
  .argument("[id]", "a client, as ID or ID@VERSION", clientId)
  .formatOption("how to print it")
  .action(async (wanted: ClientId | undefined, { format }: Flags) => {
    if (format === "json") {
      const described = (wanted ? [wanted] : CLIENT_IDS).map((id) => {
        const { kind, stages } = descriptorOf(id);
        const [label, product, isDefault] = [clientLabel(id), productOf(id), DEFAULT_CLIENTS.includes(id)];
        return { id, label, product, kind, isDefault, stages, releases: RELEASES[product] };
      });
      return printJson({ version: 1, clients: described });
    }
    const { clientListText, clientText } = await import("../../engine/formats/reference-text.ts");
    const { loadRoute } = await import("../../engine/clients/load.ts");
    print(wanted ? clientText(await loadRoute(wanted)) : clientListText());
  });
