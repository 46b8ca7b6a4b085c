import type { VersionedCase } from "../../case/case.ts";
import { foreground, WHOLE_CATALOG } from "./workers.ts";

export function caseOfLink(link: string): Promise<VersionedCase> {
  return foreground.request("decodeCase", link, WHOLE_CATALOG);
}

export function caseOfStored(text: string): Promise<VersionedCase> {
  return foreground.request("restoreCase", text, WHOLE_CATALOG);
}
