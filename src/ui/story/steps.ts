import type { Case } from "../../case/case.ts";

export interface StoryStep {
  title: string;
  text: string;
  settings: Pick<Case, "converter" | "tool">;
}

export const STORY_STEPS: StoryStep[] = [
  {
    title: "The bug",
    text: "This server turns unions into `z.unknown()`, which is published with no `type`.",
    settings: { converter: "opaque", tool: "add_comment" },
  },
  {
    title: "The fix",
    text: 'Make them `z.looseObject({})`, published as `type: "object"`, and the call gets through.',
    settings: { converter: "loose-object", tool: "add_comment" },
  },
  {
    title: "The regression",
    text: "But not every union is an object. This one also takes a list, which zod now refuses.",
    settings: { converter: "loose-object", tool: "insert_content" },
  },
  {
    title: "The follow-up",
    text: "Use the loose object only for unions of objects, and mixed ones have the first bug again.",
    settings: { converter: "object-unions", tool: "insert_content" },
  },
  {
    title: "The real fix",
    text: "Convert the whole schema with `toZod`: every branch keeps its type, and every valid call arrives.",
    settings: { converter: "faithful", tool: "insert_content" },
  },
];
