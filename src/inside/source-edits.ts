import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import type { CallExpression, MemberExpression, Node } from "@babel/types";
import type { Replacement, SourceEdit, ZodEdit } from "../engine/findings/advice.ts";
import type { Finding } from "../engine/findings/types.ts";
import { partAt } from "../engine/hosts/observed/part-at.ts";
import type { CallSite, ToolInside, ZodPart } from "../engine/hosts/observed/types.ts";
import { ServerCode } from "./server-code.ts";

const siteKey = ({ file, line, column }: CallSite): string => `${file}:${line}:${column}`;
const useKey = (tool: string, part?: ZodPart, edit?: ZodEdit): string =>
  JSON.stringify([tool, part?.schema, part?.bodyPointer, edit?.to]);

/** Locates each finding's `zodEdit` in the server's source, or says why it cannot be made there. */
export function withEdits(
  findings: Finding[],
  tools: ToolInside[],
  pathOf: (file: string) => string,
): Finding[] {
  const code = new ServerCode();
  const partOf = (finding: Finding): ZodPart | undefined =>
    tools.flatMap((tool) => (tool.name === finding.tool && partAt(tool, finding)) || [])[0];
  const wanted = new Set(findings.map((each) => useKey(each.tool, partOf(each), each.zodEdit)));
  const all = tools.flatMap(({ name, parts }) => parts.map((part) => ({ name, part })));

  const locate = (finding: Finding, edit: ZodEdit): SourceEdit | string => {
    for (const site of partOf(finding)?.sites ?? []) {
      const [{ text }, call, file] = [code.fileAt(site), code.methodCallAt(site), pathOf(site.file)];
      const replacements = call && (rewrite(call, text, edit) ?? (edit.or && rewrite(call, text, edit.or)));
      if (!replacements) continue;
      const obstacle = whyNotEditable(file, text);
      if (obstacle) return `\`${file}\` ${obstacle}.`;
      if (replacements.some(({ start, end }) => /\/[/*]/.test(text.slice(start, end))))
        return "The edit would remove a comment.";
      const uses = all.filter(({ part }) => part.sites.map(siteKey).includes(siteKey(site)));
      const other = uses.find(({ name, part }) => !wanted.has(useKey(name, part, edit)));
      if (other) return `\`${other.name}\` uses the same schema where it needs no such edit. Split it first.`;
      const isSafe = edit.isSafe && uses.every(({ part }) => part.schema === finding.schema);
      return { file, text, isSafe, replacements };
    }
    const alike = edit.from.includes("[…]") ? " with identical elements" : "";
    return `No plain \`${edit.from}\`${alike} was found where the schema is created.`;
  };
  return findings.map((finding): Finding => {
    const found = finding.zodEdit && locate(finding, finding.zodEdit);
    return { ...finding, ...(typeof found === "string" ? { noSourceEdit: found } : { sourceEdit: found }) };
  });
}

/** Undefined unless the call is written as `from`. Leaves the arguments alone, so that they can be edited too. */
function rewrite(call: CallExpression, text: string, { from, to }: ZodEdit): Replacement[] | undefined {
  const { property } = call.callee as MemberExpression;
  const codeOf = (node: Node | null | undefined): string => text.slice(node?.start ?? 0, node?.end ?? 0);
  // The file may import zod under another name.
  const zod = from.startsWith("z.") ? /^[\w$]*/.exec(codeOf(call))?.[0] : undefined;
  const [start, end] = [(zod ? call.start : property.start) ?? 0, call.end ?? 0];
  const name = zod ? codeOf(call.callee).replace(zod, "z") : `.${codeOf(property)}`;
  const [argument, options] = call.arguments;
  const isList = argument?.type === "ArrayExpression";
  const given = !from.includes("…") ? codeOf(argument) : isList ? "[…]" : "…";
  if (options || `${name}(${given})`.replace(/\s/g, "") !== from) return undefined;
  if (to === "") return [{ start: text.lastIndexOf(".", start), end, text: "" }];
  const [before = "", after = ""] = to.replace(/^\.|\bz(?=\.)/g, () => zod ?? "").split("…");
  if (!from.includes("…")) return [{ start, end, text: before }];
  // In a list, `…` is the element that all the others repeat.
  const [kept, ...others] = isList ? argument.elements : [argument];
  if (!kept || kept.type === "SpreadElement" || others.some((each) => codeOf(each) !== codeOf(kept))) return;
  return [
    { start, end: kept.start ?? 0, text: before },
    { start: kept.end ?? 0, end, text: after },
  ];
}

function whyNotEditable(file: string, text: string): string | undefined {
  if (isAbsolute(file) || file.includes("node_modules/")) return "is a dependency, or outside this folder";
  if (text.includes("\uFFFD")) return "is not UTF-8";
  const typed = file.replace(/js$/, "ts");
  const hasSource = [typed, typed.replace(/^[^/]+\//, "src/")].some(existsSync);
  const isBuilt = hasSource || /(^|\/)(dist|build|out)\//.test(file) || text.includes("sourceMappingURL=");
  return typed !== file && isBuilt ? "is built output. Run the source, or build with `sourceMap`" : undefined;
}
