import { type Case, NEW_CASE } from "../../case/case.ts";
import { STORY_CLIENT } from "./steps.ts";

export interface Example {
  file: string;
  title: string;
  detail: string;
  settings: Partial<Case>;
}

export const STORY_EXAMPLE: Example = {
  file: "document-editor.json",
  title: "A lost type",
  detail: "One bug, two fixes that fail, and one that holds",
  settings: { converter: "opaque", client: STORY_CLIENT },
};

function exampleResult(tool: string, structuredContent: object, text: string): Case["results"][number] {
  return { tool, text: JSON.stringify({ structuredContent, content: [{ type: "text", text }] }, null, 2) };
}

export const EXAMPLES: Example[] = [
  STORY_EXAMPLE,
  {
    file: "client-traps.json",
    title: "Client traps",
    detail: "Legal schemas that clients drop, reject or rewrite",
    settings: { view: "overview" },
  },
  {
    file: "parcel-tracker.json",
    title: "A rejected result",
    detail: "The handler succeeds, and one extra key loses its answer",
    settings: {
      tool: "track_parcel",
      direction: "output",
      client: "mcp-sdk-1",
      results: [
        exampleResult("track_parcel", { status: "on the way", courier: "Bramble Post" }, "It is on the way."),
        exampleResult("book_pickup", { booking: "B-204", due: "2026-03-02 09:30" }, "Booked."),
      ],
    },
  },
  {
    file: "broken-source.json",
    title: "Errors in the source",
    detail: "A dangling $ref, an impossible oneOf and a bad default",
    settings: { view: "summary" },
  },
];

/** The fetched examples, by file name. */
export const exampleTexts = new Map<string, string>();

export async function exampleCase({ file, settings }: Example): Promise<Case> {
  let catalog = exampleTexts.get(file);
  if (catalog === undefined) {
    const response = await fetch(`./examples/${file}`);
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    catalog = await response.text();
    exampleTexts.set(file, catalog);
  }
  return { ...NEW_CASE, ...settings, catalog, catalogName: file };
}
