import { baselineOf, type Case } from "../../case/case.ts";
import { encodeCase } from "../../case/codec.ts";
import { GITHUB_COMMENT_LIMIT, lengthWarning } from "../../case/length.ts";
import { hideCredentials, holdsRecorded } from "../../case/minimal-case.ts";
import { runningVersions } from "../../case/versions.ts";
import { LOGGED_CALL } from "../../engine/catalog/types.ts";
import { catalogText } from "../../engine/catalog/write.ts";
import { messageOf } from "../../engine/errors.ts";
import { fromEntry } from "../../runtime/entries.ts";
import { currentResults } from "../compute/results.ts";
import { readCatalogText } from "../compute/workers.ts";
import { type Choice, showDialog } from "../layout/dialogs.ts";
import { caseOf } from "../state/case-store.ts";
import { notify } from "../state/notices.ts";
import { isLocal } from "./bug-report.ts";
import { type Copy, copyLater, copyText } from "./copy.ts";
import { downloadCase } from "./download.ts";

export const REDACTED =
  "The log is left out. A call or a result here replaces the recorded one. An extra key may keep its name.";

interface Shared {
  state: Case;
  /** Builds the text to copy, which contains the link. By default only the link is copied. */
  write?(link: string): string;
}

/** Copies a link to a case, or a text that contains it. */
export function share(what: string, make: () => Promise<Shared>): Promise<void> {
  return copyLater(
    what,
    make().then((shared) => textOf(what, shared)),
  ).catch((error) =>
    notify({ topic: "copy", tone: "error", message: `${what} could not be made. ${messageOf(error)}` }),
  );
}

/** If the link is too long, offers a file instead. */
async function textOf(what: string, { state: whole, write }: Shared): Promise<Copy | undefined> {
  const { catalog, review } = whole;
  const state = { ...whole, catalog: await withoutPrivateText(catalog), wasRecorded: false };
  state.omittedLog ||= holdsRecorded(whole);
  if (whole.wasRecorded) state.catalogName += " (redacted)";
  if (review?.kind === "catalog")
    state.review = { ...review, catalog: await withoutPrivateText(review.catalog) };
  const link = `${location.origin}${location.pathname}#${await encodeCase(state, runningVersions(state))}`;
  const text = write ? write(link) : link;
  const download = (): void => downloadCase(state);
  const reason = text.length > GITHUB_COMMENT_LIMIT && lengthWarning(link);
  const choices: Choice[] = [
    ["Copy anyway", () => copyText(what, text)],
    ["Download as a file", download],
  ];
  if (reason) return void showDialog({ kind: "text", title: "The link is too long", reason, text, choices });
  const isLinked = text.includes(link);
  const message = "The case is too large for a link in the report. Attach it as a file.";
  if (!isLinked)
    notify({ topic: "attach", tone: "info", message, action: { label: "Download it", run: download } });
  const notes = [
    holdsRecorded(whole) && REDACTED,
    state.wasObserved && "It holds only what your server published, and none of its zod.",
    isLinked &&
      isLocal(link) &&
      `The link points at ${location.hostname}, so others must paste it into their own Wiretype.`,
  ];
  return { text, note: notes.filter(Boolean).join(" ") };
}

/** A catalog's text may be a log, with recorded values and credentials outside its tools. */
async function withoutPrivateText(catalog: string): Promise<string> {
  const read = await readCatalogText(catalog);
  const { tools = [], extras, malformed } = read.ok ? read.value : {};
  if (LOGGED_CALL.test(catalog)) return catalogText(tools.map(fromEntry), extras, malformed);
  return hideCredentials(catalog, tools.map(({ json }) => json).join());
}

/** The case that gave the results on screen: with pasted code as it last ran, which may have been edited since. */
export function caseAsChecked(): Case {
  const state = caseOf();
  const ran = Object.entries(currentResults().own.ran).map(([id, { code }]) => [id, code]);
  return { ...state, review: baselineOf(state), code: { ...state.code, ...Object.fromEntries(ran) } };
}
