import { joinPointer } from "../../json/pointer.ts";
import { propertiesOf } from "../../schema/walk.ts";
import { DISPUTED, INFERRED, reported } from "../evidence.ts";
import { KEY_ADVICE } from "../refusals.ts";
import type { ClientRule } from "../rule.ts";
import type { Stage } from "../stage.ts";

const RULES: ClientRule[] = [
  {
    id: "cursor/long-name",
    cause: "tool-name",
    title: "A tool with a long name is dropped",
    summary: "A tool is dropped if its name and the server's together are over about 60 characters.",
    advice: "Shorten the name of the tool or of the server.",
    evidence: [
      reported("awslabs/mcp/issues/1283", "1.6.14"),
      reported("ComposioHQ/composio/issues/2788", "2026-02"),
    ],
    ...INFERRED,
    tool(_, view): undefined {
      const length = view.serverName.length + view.name.length;
      if (length > 60)
        view.block("tool-dropped", () => `its name and the server's have ${length} characters, over 60`);
    },
  },
  {
    id: "cursor/bracket-key",
    cause: "property-name",
    title: "A key with a bracket breaks the tool",
    summary: "A tool with `[` in a top-level key cannot be used. Nested keys pass.",
    advice: KEY_ADVICE,
    evidence: [reported("https://forum.cursor.com/t/130573", "version unknown")],
    ...DISPUTED,
    tool(schema, view): undefined {
      for (const name of Object.keys(propertiesOf(schema))) {
        if (name.includes("["))
          view.block("tool-dropped", (at) => `the key ${at} has a bracket`, joinPointer("/properties", name));
      }
    },
  },
];

export const cursor: Stage = {
  label: "Cursor",
  kind: "agent",
  version: "as reported to 2026-02",
  about: "Little is known beyond these reports.",
  rules: RULES,
  certainty: "unknown",
};
