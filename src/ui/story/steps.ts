import type { Case } from "../../case/case.ts";
import { clientLabel, pin } from "../../engine/clients/ids.ts";
import type { Outcome } from "../../engine/pipeline/types.ts";

/** A version that has the bug. */
export const STORY_CLIENT = "claude-code@2.1.233";
const NEWEST = clientLabel(pin("claude-code"));

export interface StoryStep {
  title: string;
  /** Says what the server does in this step. It is true for any client and call. */
  change: string;
  /** The consequence, shown only if the step's client gives the call `outcome`. */
  result: string;
  outcome: Outcome;
  settings: Pick<Case, "converter" | "tool" | "client"> & { shownCall?: string };
}

export const STORY_STEPS: StoryStep[] = [
  {
    title: "The bug",
    change: "This server turns unions into `z.unknown()`, which is published with no `type`.",
    result: "",
    outcome: "altered",
    settings: { converter: "opaque", tool: "add_comment", client: STORY_CLIENT },
  },
  {
    title: "The fix",
    change: 'Make them `z.looseObject({})`, published as `type: "object"`.',
    result: "The call gets through.",
    outcome: "delivered",
    settings: { converter: "loose-object", tool: "add_comment", client: STORY_CLIENT },
  },
  {
    title: "The regression",
    change: "But not every union is an object: this one also takes a list.",
    result: "zod now rejects it.",
    outcome: "rejected",
    settings: { converter: "loose-object", tool: "insert_content", client: STORY_CLIENT },
  },
  {
    title: "The follow-up",
    change: "Use the loose object only for unions of objects.",
    result: "Mixed ones have the first bug again.",
    outcome: "altered",
    settings: { converter: "object-unions", tool: "insert_content", client: STORY_CLIENT },
  },
  {
    title: "The real fix",
    change: "Convert the whole schema with `toZod`: every branch keeps its type.",
    result: "The call arrives as it was written.",
    outcome: "delivered",
    settings: { converter: "faithful", tool: "insert_content", client: STORY_CLIENT },
  },
  {
    title: "Today",
    change: "Unfixed, the schema hides the shape of `target` from the model.",
    result: `${NEWEST} parses the text back, so the call arrives. Not every version or client does.`,
    outcome: "delivered",
    settings: { converter: "opaque", tool: "add_comment", client: "claude-code" },
  },
  {
    title: "The new bug",
    change: "With no `type`, a client cannot tell text from JSON.",
    result: `${NEWEST} parses the string \`"12345"\` too, so it arrives as a number.`,
    outcome: "altered",
    settings: {
      converter: "opaque",
      tool: "style_block",
      client: pin("claude-code"),
      shownCall: '{\n  "blockId": "title",\n  "label": "12345"\n}',
    },
  },
];
