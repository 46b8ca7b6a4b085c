import type { ReviewBaseline } from "../../case/case.ts";
import { currentWork, edit } from "../state/case-store.ts";
import { replaceWork } from "../state/saving.ts";

/** A catalog that the user brought to compare with can be had back. */
export function setBaseline(review: ReviewBaseline | null): void {
  const old = currentWork().review;
  const isDropped = old?.kind === "catalog" && (review?.kind !== "catalog" || review.catalog !== old.catalog);
  if (isDropped) replaceWork({ review }, `\`${old.name}\` is no longer compared.`);
  else edit({ review });
}
