import type { ErrorText } from "./message.ts";

const NAME = String.raw`[\w][\w.:/-]*\w`;
const QUOTED = `['"\`](${NAME})['"\`]`;
/** Matches a name such as `get_user` or `getUser`, which cannot be an ordinary word. */
const CODE_LIKE = String.raw`(\w+(?:[_.-]+\w+)+|[a-z]+[A-Z]\w*)`;

/** The ways in which messages say which tool they mean. */
const NAME_PATTERNS = [
  String.raw`\b(?:[Ff]unction|[Tt]ool)(?: call| name| named| schema for)?[:=]? ?${QUOTED}`,
  `${QUOTED} (?:[Ff]unction ?[Dd]eclaration|(?:MCP )?[Tt]ool)\\b`,
  `because (${NAME}) [Ff]unction ?[Dd]eclaration`,
  `[Tt]ool name: ${CODE_LIKE}`,
  `Value ${QUOTED} at 'toolConfig`,
  `(${NAME}): [Tt]ool parameter root`,
  String.raw`\b[Dd]uplicate (?:[Ff]unction [Dd]eclaration|[Tt]ool names?) found:? ${CODE_LIKE}`,
  String.raw`\b(?:for|in|validate|calling|executing|of|from|by) (?:mcp )?(?:[Tt]ool|[Ff]unction) ${CODE_LIKE}`,
  String.raw`\b(?:for|in|validate|calling|executing|by) [Tt]ool (\w+)(?=[:,]|$)`,
  String.raw`\b[Tt]ool ${CODE_LIKE} (?:has|is|failed|was|not found)\b`,
  String.raw`\b[Tt]ool (\w+) has an output schema`,
  String.raw`\bcall\[(${NAME})\]`,
  String.raw`\berrors? for (\w+)Arguments\b`,
].map((source) => new RegExp(source, "g"));

/** A client that cuts names does so at about 64 characters. */
const MIN_TRUNCATED_LENGTH = 55;
const MIN_REMAINING_LENGTH = 10;

const normalized = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, "_");

/** Whether a client may show `name` as `shown`: with the server's name before or after it, rewritten, or truncated. */
function mayShow(name: string, shown: string): boolean {
  const [own, seen] = [normalized(name), normalized(shown)];
  if (seen === own || seen.endsWith(`_${own}`) || seen.startsWith(`${own}_mcp_`)) return true;
  if (seen.length < MIN_TRUNCATED_LENGTH) return false;
  const [, tail] = /\w(?:\.\.\.|___)(.{20,})$/.exec(shown) ?? [];
  if (tail && own.endsWith(normalized(tail))) return true;
  const withoutHash = seen.replace(/_[\da-f]{6,}$/, "");
  return [...withoutHash.matchAll(/^|_/g)].some(({ index, 0: mark }) => {
    const rest = withoutHash.slice(index + mark.length);
    return rest.length >= MIN_REMAINING_LENGTH && own.startsWith(rest);
  });
}

/** The tools that a client may show as `shown`. The longest match wins: `garden_plan_bed` over `plan_bed`. */
function toolsShownAs(shown: string, names: readonly string[]): string[] {
  if (names.includes(shown)) return [shown];
  const fitting = names.filter((name) => mayShow(name, shown));
  const longest = Math.max(
    ...fitting.map((name) => (normalized(shown).includes(normalized(name)) ? name.length : 0)),
  );
  return fitting.filter(({ length }) => length >= longest);
}

interface NamedTools {
  /** The catalog's tools that the message names. */
  known: string[];
  /** A tool that the message names, if none of the named tools is in the catalog. */
  unknown?: string;
}

export function namedTools({ readings }: ErrorText, names: readonly string[]): NamedTools {
  const captured = (pattern: RegExp): string[] =>
    readings.flatMap((text) => [...text.matchAll(pattern)].map(([, name = ""]) => name));
  const mentioned = NAME_PATTERNS.flatMap(captured);
  const among = (shown: string[]): string[] =>
    [...new Set(shown)].flatMap((each) => toolsShownAs(each, names));
  // If no phrase such as "tool X" names a tool, look for the prefix that clients add.
  const known = among(mentioned.length > 0 ? mentioned : captured(/\b(mcp[_-]\w[\w.-]*\w)/g));
  return { known: [...new Set(known)], ...(known.length === 0 && mentioned[0] && { unknown: mentioned[0] }) };
}

/** The indices into the server's tool list that a message gives. Only errors of an SDK client have them. */
export function listedIndices({ compact }: ErrorText): number[] {
  const paths = /\[["']tools["'],(\d+),|(?<![\w.])tools\.(\d+)\.(?:inputSchema|outputSchema|annotations)/g;
  return [...compact.matchAll(paths)].map(([, first, second]) => Number(first ?? second));
}

/** The tool's index in the request. It equals the index in the list only if the client has no other server. */
export function requestIndex({ compact }: ErrorText): number | undefined {
  const [, first, second] =
    /function_?declarations\[(\d+)\]|tools[.[](\d+)(?!\]\.function_?decl)/i.exec(compact) ?? [];
  return (first ?? second) === undefined ? undefined : Number(first ?? second);
}
