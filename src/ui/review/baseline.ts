import type { ReviewBaseline } from "../../case/case.ts";
import { currentWork, editWork } from "../state/case-store.ts";
import { replaceWork } from "../state/saving.ts";

/** Sets what the review compares with. Offers Undo if this drops a catalog that the user opened. */
export function setBaseline(review: ReviewBaseline | null): void {
  const old = currentWork().review;
  const isDropped = old?.kind === "catalog" && (review?.kind !== "catalog" || review.catalog !== old.catalog);
  if (isDropped) replaceWork({ review }, `\`${old.name}\` is no longer compared.`);
  else editWork({ review });
}
