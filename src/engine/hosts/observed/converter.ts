import { code } from "../../text.ts";
import { hostVerbatim } from "../converters/none.ts";
import type { Converter } from "../converters/types.ts";
import type { ToolInside, Validators } from "./types.ts";

/** Publishes each tool as an observed server lists it, and sends its calls and results to that server's validators. */
export function observedConverter(tools: ToolInside[], validators: Validators): Converter {
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  const failing = tools.find(({ failure }) => failure);
  return {
    id: "inside",
    async host(tool, options) {
      const inside = byName.get(tool.name);
      const { name = "", failure } = (inside?.failure ? inside : failing) ?? {};
      if (failure && options.failsWholeList)
        throw new Error(`${code(name)} makes \`tools/list\` fail: ${failure.message}`);
      const verbatim = hostVerbatim(tool, options);
      if (!inside) return verbatim;
      return {
        ...verbatim,
        inside,
        call: (args) => validators.validateCall({ tool: tool.name, args }),
        async answer(result) {
          const rejection = await validators.validateResult({ tool: tool.name, result });
          if (rejection === null) return { sent: result, rejection };
          return { sent: { content: [{ type: "text", text: rejection }], isError: true }, rejection };
        },
      };
    },
  };
}
