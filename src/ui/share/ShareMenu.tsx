import { Share2 } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { isOwnCatalog, PAYLOAD_NOUNS } from "../../case/case.ts";
import { inUse } from "../../case/minimal-case.ts";
import { messageOf } from "../../engine/errors.ts";
import { reproductionOf } from "../../engine/findings/reproduction.ts";
import { joinWords } from "../../engine/text.ts";
import { blockersOfCall, currentResults, useResults } from "../compute/results.ts";
import { caseOf } from "../state/case-store.ts";
import { notify } from "../state/notices.ts";
import { Menu, type MenuItem, type MenuSection } from "../widgets/Menu.tsx";

const loadActions = () => import("./actions.ts");
type Action = Exclude<keyof Awaited<ReturnType<typeof loadActions>>, "shareFinding">;

export function ShareMenu(): ReactNode {
  const { hasFirstVerdict } = useResults("hasFirstVerdict");
  // Load the sharing code early: it then works offline, and browsers allow a copy only soon after a click.
  useEffect(() => {
    if (hasFirstVerdict) loadActions().catch(() => {});
  }, [hasFirstVerdict]);
  return <Menu primary label="Share" icon={<Share2 aria-hidden />} sections={sections} />;
}

function item(label: string, detail: string, action: Action): MenuItem {
  const fail = (error: unknown): void =>
    notify({ topic: "copy", tone: "error", message: `Nothing was shared. ${messageOf(error)}` });
  return { label, detail, run: () => void loadActions().then((actions) => actions[action](), fail) };
}

function sections(): MenuSection[] {
  const { call, tool, catalog, setup } = currentResults();
  const { ofTool, ofCatalog, ofReport } = contents();
  const ofTest = "Holds the tool's link, and expects this outcome";
  const ofFile = "As the whole link, with both of your converters and what a review compares with";
  const links = [item("Copy link to the whole catalog", `${ofCatalog}. Nothing is uploaded`, "shareCatalog")];
  if (tool && !catalog.problem) links.unshift(item("Copy link to this tool", ofTool, "shareTool"));
  const reports = [item("Copy bug report", ofReport, "shareBugReport")];
  // A link cannot reach the running server that gave this outcome.
  if (!setup?.serverKey) reports.push(item("Copy as Playwright test", ofTest, "shareTest"));
  return [
    { items: links },
    { items: call.result ? reports : [] },
    { items: [item("Download as a file", ofFile, "downloadWhole")] },
  ];
}

/** Describes what each menu item shares. */
function contents(): { ofTool: string; ofCatalog: string; ofReport: string } {
  const { tools, tool, analysis } = currentResults();
  const { wasObserved, client, direction, error, converter, samples, review, code } = inUse(caseOf());
  const reproduction =
    tool && reproductionOf(tools, { kind: "call", tool, client, blockers: blockersOfCall(analysis, tool) });
  const others = reproduction?.tools?.filter((each) => each !== tool).map(({ name }) => name);
  const blocking = others
    ? others.length > 0 && `${joinWords(others)} (which blocks it)`
    : "the whole catalog (which blocks it)";
  const isServer = converter === "own-server";
  const codeName =
    "own-server" in code ? "your server's whole file" : Object.keys(code).length > 0 && "your code";
  const list = (...parts: (string | false | undefined)[]): string =>
    joinWords([...parts, codeName, "the settings"].filter((part) => typeof part === "string"));
  return {
    ofReport: isServer
      ? "Expected and got, this tool's registration without its handler, and a link with no code"
      : `Expected and got, the schema${codeName ? ", your code" : ""} and the tool's link`,
    ofTool: list(
      wasObserved ? "Its published schema (not your zod)" : "Its schema",
      blocking,
      `the ${PAYLOAD_NOUNS[direction]}`,
      samples.some((sample) => sample.tool === tool?.name) && "its samples",
    ),
    ofCatalog: list(
      isOwnCatalog(converter)
        ? "Your calls"
        : wasObserved
          ? "Only what was published (not your zod), your calls"
          : "The catalog's whole text, your calls",
      samples.length > 0 && "your samples",
      error !== "" && "the error",
      review?.kind === "catalog" && review.name,
    ),
  };
}
