import { isStoredCase, type ReviewBaseline } from "../../case/case.ts";
import { currentWork } from "../state/case-store.ts";
import { notifyOpenFailed, openFile, textOfFile } from "../state/open-case.ts";
import { replaceWork } from "../state/saving.ts";

/** Sets what the review compares with. Offers Undo if this drops a catalog that the user opened. */
export function setBaseline(review: ReviewBaseline | null): void {
  const old = currentWork().review;
  const isDropped = old?.kind === "catalog" && (review?.kind !== "catalog" || review.catalog !== old.catalog);
  replaceWork({ review }, isDropped && `\`${old.name}\` is no longer compared.`);
}

export function compareWith(catalog: string, name: string): void {
  const old = currentWork().review;
  const relation = old?.kind === "catalog" ? old.relation : "earlier";
  setBaseline({ kind: "catalog", catalog, name, relation });
}

/** Compares the open catalog with a file. A case file has a catalog of its own, and opens as usual. */
export async function compareWithFile(file: File): Promise<void> {
  try {
    const text = await textOfFile(file);
    if (isStoredCase(text)) await openFile(file);
    else compareWith(text, file.name);
  } catch (error) {
    notifyOpenFailed(`\`${file.name}\``, error);
  }
}
