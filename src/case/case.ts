import { DEFAULT_CLIENTS } from "../engine/clients/ids.ts";
import type { VersionedCase } from "./schema.ts";

export type { VersionedCase };

/**
 * Everything that the playground stores: inputs only. A permalink or a draft is one of these.
 * A new field needs no new format version if old cases keep their meaning with its value in `BLANK_CASE`.
 */
export type Case = VersionedCase["state"];
/** The versions that a case was made with. Other versions may give other results. */
export type Versions = VersionedCase["versions"];
export type View = Case["view"];
export type Direction = Case["direction"];
export type SchemaStage = NonNullable<Case["stages"]>[number];
export type ReviewBaseline = NonNullable<Case["review"]>;
export type CaseConverter = Case["converter"];
export type OwnCodeId = keyof Case["code"];

/** Code pasted into the page: two versions of a converter, a zod schema, and a server. */
export const OWN_CODE_IDS: readonly OwnCodeId[] = ["own", "own-b", "own-zod", "own-server"];

export function isOwnCode(converter: CaseConverter): converter is OwnCodeId {
  return OWN_CODE_IDS.includes(converter as OwnCodeId);
}

/** Pasted code that defines its own tools, which are used instead of the catalog. */
export function isOwnCatalog(converter: CaseConverter): converter is "own-zod" | "own-server" {
  return converter === "own-zod" || converter === "own-server";
}

/** The member of `Work` that holds the typed text for each direction. */
export const TYPED_MEMBER = { input: "payloads", output: "results" } as const;

export const PAYLOAD_NOUNS = { input: "call", output: "result" } as const;

type TypedMember = "payloads" | "results" | "samples" | "typedSchemas";
/** The user's input, as typed, so any of it may be invalid. None of it may be lost. */
export type Work = Pick<Case, "catalog" | "catalogName" | "error" | "review" | "code" | TypedMember>;
/** The selected tool and view, and the settings. */
export type ViewSettings = Omit<Case, keyof Work>;

export function splitCase(state: Case): { work: Work; settings: ViewSettings } {
  const { catalog, catalogName, payloads, results, samples, typedSchemas, error, review, code, ...settings } =
    state;
  const work = { catalog, catalogName, payloads, results, samples, typedSchemas, error, review, code };
  return { work, settings };
}

export function withPayload(payloads: Work["payloads"], tool: string, text: string): Work["payloads"] {
  return [...payloads.filter((payload) => payload.tool !== tool), { tool, text }];
}

/** The call or the result that was typed for a tool. */
export function typedFor(
  work: Pick<Work, "payloads" | "results">,
  direction: Direction,
  tool: string | undefined,
): string | undefined {
  return work[TYPED_MEMBER[direction]].find((payload) => payload.tool === tool)?.text;
}

/** The case with `text` as a tool's typed call or result, by the case's `direction`. */
export function withTypedPayload(state: Case, tool: string, text: string): Case {
  const member = TYPED_MEMBER[state.direction];
  return { ...state, shownCall: null, [member]: withPayload(state[member], tool, text) };
}

/** Selects a tool and shows `text` as its call or result, without overwriting what the user typed for it. */
export function withShownPayload(state: Case, tool: string, text: string): Case {
  const typed = typedFor(state, state.direction, tool) ?? text;
  return typed === text
    ? withTypedPayload({ ...state, tool }, tool, text)
    : { ...state, tool, shownCall: text };
}

export function isSampleOf(
  sample: Work["samples"][number],
  tool: string | undefined,
  direction: Direction,
): boolean {
  return sample.tool === tool && (sample.direction ?? "input") === direction;
}

/** What a review compares the case with: the user's choice, or a default. */
export function baselineOf({ review, converter }: Pick<Case, "review" | "converter">): ReviewBaseline {
  return review ?? { kind: "converter", converter: converter === "opaque" ? "none" : "opaque" };
}

export const NOTHING_OMITTED = { omittedTools: 0, omittedLog: false };

/** A link leaves out the fields that have these values. They are part of link format 1: never change them. */
export const BLANK_CASE: Case = {
  catalog: "",
  catalogName: "",
  tool: null,
  occurrence: 0,
  direction: "input",
  shownCall: null,
  shownFinding: null,
  shownPointer: null,
  showsAll: false,
  reviewRow: null,
  converter: "none",
  sdk: 1,
  zod: 4,
  wasObserved: false,
  wasRecorded: false,
  omittedTools: 0,
  omittedLog: false,
  danglingRefs: "error",
  oneOf: "exact",
  client: "claude-code",
  clients: [
    "spec",
    "claude-code",
    "anthropic",
    "openai",
    "codex",
    "gemini-cli",
    "vscode",
    "opencode",
    "opencode-google",
    "opencode-openai",
    "cursor",
  ],
  serverName: "server",
  payloads: [],
  results: [],
  samples: [],
  typedSchemas: [],
  error: "",
  view: "schema",
  stages: null,
  review: null,
  code: {},
};

/** What a new case starts with. */
export const NEW_CASE: Case = { ...BLANK_CASE, clients: [...DEFAULT_CLIENTS] };

const VERSION_NAMES = { wiretype: "Wiretype", zod: "zod", sdk: "MCP SDK" };

/** Says that a case was made with other versions than those running. Null if they are the same. */
export function versionNote(made: Versions, running: Versions): string | null {
  const changes = (["wiretype", "zod", "sdk"] as const)
    .filter((part) => made[part] !== running[part])
    .map((part) => `${VERSION_NAMES[part]} ${made[part]} (now ${running[part]})`);
  return changes.length > 0 ? `This case was made with ${changes.join(", ")}. Results may differ.` : null;
}

/** Distinguishes a case file from a catalog by its first member. */
export function isStoredCase(text: string): boolean {
  return /^\s*\{\s*"\$wiretypeCase"\s*:/.test(text);
}
