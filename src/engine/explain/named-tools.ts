import type { ErrorText } from "./message.ts";

const NAME = String.raw`[\w][\w.:/-]*\w`;
const QUOTED = `['"\`](${NAME})['"\`]`;
/** No word of a sentence looks like this. */
const CODE_LIKE = String.raw`(\w+(?:[_.-]+\w+)+|[a-z]+[A-Z]\w*)`;

/** The ways in which messages say which tool they mean. */
const NAMINGS = [
  String.raw`\b(?:function|tool)(?: call| name| named| schema for)?[:=]? ?${QUOTED}`,
  `${QUOTED} (?:function ?declaration|(?:MCP )?tool)\\b`,
  `because (${NAME}) function ?declaration`,
  `Value ${QUOTED} at 'toolConfig`,
  `(${NAME}): tool parameter root`,
  String.raw`\b[Dd]uplicate (?:function declaration|tool names?) found:? ${CODE_LIKE}`,
  String.raw`\b(?:for|in|validate|calling|executing|of|from|by) (?:mcp )?(?:tool|function) ${CODE_LIKE}`,
  String.raw`\b(?:for|in|validate|calling|executing|by) tool (\w+)(?=[:,]|$)`,
  String.raw`\btool ${CODE_LIKE} (?:has|is|failed|was)\b`,
  String.raw`\btool (\w+) has an output schema`,
  String.raw`\bcall\[(${NAME})\]`,
  String.raw`\berrors? for (\w+)Arguments\b`,
].map(
  (source) =>
    new RegExp(
      source.replace(
        /(?:\b|(?<=\\b))(function|tool|declaration)\b/g,
        (word) => `[${word[0]}${word[0]?.toUpperCase()}]${word.slice(1)}`,
      ),
      "g",
    ),
);

/** A client that cuts names does so at about 64 characters. */
const SHORTEST_CUT = 55;
const SHORTEST_REST = 10;

const spelled = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, "_");

/** Whether a client may show a tool so: with a server's name before or after it, respelled, or cut. */
function mayShow(name: string, shown: string): boolean {
  const [own, seen] = [spelled(name), spelled(shown)];
  if (seen === own || seen.endsWith(`_${own}`) || seen.startsWith(`${own}_mcp_`)) return true;
  if (seen.length < SHORTEST_CUT) return false;
  const [, tail] = /\w(?:\.\.\.|___)(.{20,})$/.exec(shown) ?? [];
  if (tail && own.endsWith(spelled(tail))) return true;
  const uncounted = seen.replace(/_[\da-f]{6,}$/, "");
  return [...uncounted.matchAll(/^|_/g)].some(({ index, 0: mark }) => {
    const rest = uncounted.slice(index + mark.length);
    return rest.length >= SHORTEST_REST && own.startsWith(rest);
  });
}

/** The longest names fit best: `garden_plan_bed` before `plan_bed`. */
function toolsShownAs(shown: string, names: readonly string[]): string[] {
  if (names.includes(shown)) return [shown];
  const fitting = names.filter((name) => mayShow(name, shown));
  const longest = Math.max(
    ...fitting.map((name) => (spelled(shown).includes(spelled(name)) ? name.length : 0)),
  );
  return fitting.filter(({ length }) => length >= longest);
}

export interface NamedTools {
  /** The catalog's tools that the message names. */
  known: string[];
  /** A tool that it names, when the catalog has none of them. */
  foreign?: string;
}

export function namedTools({ readings }: ErrorText, names: readonly string[]): NamedTools {
  const captured = (pattern: RegExp): string[] =>
    readings.flatMap((text) => [...text.matchAll(pattern)].map(([, name = ""]) => name));
  const said = NAMINGS.flatMap(captured);
  const among = (shown: string[]): string[] =>
    [...new Set(shown)].flatMap((each) => toolsShownAs(each, names));
  // Only a client's own prefix marks a name that no sentence introduces.
  const known = among(said.length > 0 ? said : captured(/\b(mcp[_-]\w[\w.-]*\w)/g));
  return { known: [...new Set(known)], ...(known.length === 0 && said[0] && { foreign: said[0] }) };
}

/** The place in the server's own list, which only an SDK client's message gives. Other indices count other servers too. */
export function listedIndices({ squeezed }: ErrorText): number[] {
  const paths = /\[["']tools["'],(\d+),|(?<![\w.])tools\.(\d+)\.(?:inputSchema|outputSchema|annotations)/g;
  return [...squeezed.matchAll(paths)].map(([, first, second]) => Number(first ?? second));
}

/** The place in the request, which equals that in the list only when the server is the client's only one. */
export function requestIndex({ squeezed }: ErrorText): number | undefined {
  const [, first, second] =
    /function_?declarations\[(\d+)\]|tools[.[](\d+)(?!\]\.function_?decl)/i.exec(squeezed) ?? [];
  return (first ?? second) === undefined ? undefined : Number(first ?? second);
}
