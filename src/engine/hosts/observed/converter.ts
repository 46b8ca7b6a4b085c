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
      if (failing && options.failsWholeList) {
        const reason = `\`tools/list\` fails over ${code(failing.name)}, for every tool of the server`;
        throw new Error(`${reason}: ${failing.failure?.message}`);
      }
      const verbatim = hostVerbatim(tool, options);
      const inside = byName.get(tool.name);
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
