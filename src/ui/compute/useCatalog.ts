import { useEffect, useRef, useState } from "react";
import { isOwnCode } from "../../case/case.ts";
import { messageOf } from "../../engine/errors.ts";
import type { CatalogSummary, Parsed, TextProblem } from "../../runtime/messages.ts";
import { currentCase, select } from "../state/case-store.ts";
import { foreground, WHOLE_CATALOG } from "./workers.ts";

export interface CatalogState {
  /** The last catalog that could be read. */
  summary: CatalogSummary | undefined;
  /** Why the present text cannot be. */
  problem: TextProblem | undefined;
  /** `summary` is of the present text. */
  current: boolean;
}

const TYPING_PAUSE_MS = 200;
let lastRead: { text: string; result: Promise<Parsed<CatalogSummary>> } | undefined;

/** Remembers the last text, since a file is read once to choose how it opens, and again to show it. */
export function readCatalogText(text: string): Promise<Parsed<CatalogSummary>> {
  if (lastRead?.text !== text) {
    const result = foreground.request("read", text, WHOLE_CATALOG).catch((error) => ({
      ok: false as const,
      problem: { message: messageOf(error), position: undefined },
    }));
    lastRead = { text, result };
  }
  return lastRead.result;
}

export function useCatalog(text: string, openedText: string): CatalogState {
  const [read, setRead] = useState<{ text?: string; summary?: CatalogSummary; problem?: TextProblem }>({});
  const lastGood = useRef<CatalogSummary>(undefined);

  useEffect(() => {
    const isEdit = text !== openedText;
    let stale = false;
    const load = async (): Promise<void> => {
      const result = await readCatalogText(text);
      if (stale) return;
      if (result.ok && isEdit && isAnotherCatalog(lastGood.current, result.value)) dropConverter();
      if (result.ok) lastGood.current = result.value;
      setRead({ text, summary: lastGood.current, problem: result.ok ? undefined : result.problem });
    };
    const timer = setTimeout(load, isEdit ? TYPING_PAUSE_MS : 0);
    return () => {
      stale = true;
      clearTimeout(timer);
    };
  }, [text, openedText]);

  return { summary: read.summary, problem: read.problem, current: read.text === text && !read.problem };
}

/** Renaming a lone tool is an edit, not another catalog. */
function isAnotherCatalog(before: CatalogSummary | undefined, after: CatalogSummary): boolean {
  const names = new Set(before?.tools.map(({ name }) => name));
  return names.size > 1 && !after.tools.some(({ name }) => names.has(name));
}

/** A catalog pasted over another is the user's own, and opens as one. */
function dropConverter(): void {
  if (!isOwnCode(currentCase().state.converter)) select({ converter: "none", catalogName: "Pasted catalog" });
}
