import { printParseErrorCode, visit } from "jsonc-parser";

export interface JsonSyntaxError {
  message: string;
  offset: number;
}

const MESSAGES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidNumberFormat: "This is not a JSON number.",
  UnexpectedEndOfNumber: "This is not a JSON number.",
  PropertyNameExpected: "A key in double quotes is expected here.",
  ValueExpected: "A value is expected here.",
  ColonExpected: "A `:` is missing before this.",
  CommaExpected: "A `,` or a closing bracket is missing before this.",
  CloseBraceExpected: "A `}` is missing before this.",
  CloseBracketExpected: "A `]` is missing before this.",
  UnexpectedEndOfComment: "This comment is never closed.",
  UnexpectedEndOfString: "This string is not closed on its line: it is cut off, or a quote is missing.",
  InvalidUnicode: "This string has a `\\u` that four hex digits do not follow.",
  InvalidEscapeCharacter: "This string has a backslash that starts no JSON escape; write it as `\\\\`.",
  InvalidCharacter: "This string has a raw tab or control character; write it as an escape, such as `\\t`.",
};

const SYMBOL_MESSAGES: [RegExp, string][] = [
  [/^'/, "JSON strings take double quotes, not single ones."],
  [/^[\u2018\u2019\u201C\u201D]/, "JSON strings take straight double quotes, not curly ones."],
  [/^(True|False|None)$/, "This is Python syntax; JSON has `true`, `false` and `null`."],
  [/^(NaN|Infinity|-)$/, "JSON has no such number, though Python writes it; leave the keyword out."],
  [/^(\.\.\.|…)/, "Part of the JSON was left out here."],
  [
    /^\\/,
    "This JSON is escaped as if inside a string; put it in double quotes, or take the backslashes out.",
  ],
  [/^[\s\u200B]/, "There is an invisible character here that JSON does not allow, such as a no-break space."],
];

/** The first syntax error in JSON that `JSON.parse` rejected. Its own message differs between engines. */
export function firstSyntaxError(json: string, base: number): JsonSyntaxError {
  let error: JsonSyntaxError = { message: "This is not valid JSON.", offset: base };
  try {
    visit(json, {
      onError(code, offset, length) {
        const token = json.slice(offset, offset + Math.min(length, 30));
        const message = messageFor(printParseErrorCode(code), token, offset + length >= json.length);
        error = { message, offset: base + offset };
        // The parser has no other way to stop.
        throw error;
      },
    });
  } catch (thrown) {
    if (thrown !== error) throw thrown;
  }
  return error;
}

function messageFor(code: keyof typeof MESSAGES, token: string, isLast: boolean): string {
  if (isLast && token === "")
    return "The JSON ends here before it is complete: it is cut off, or a bracket is missing.";
  const symbol = SYMBOL_MESSAGES.find(([pattern]) => pattern.test(token))?.[1];
  return symbol ?? MESSAGES[code] ?? `\`${token}\` is not JSON; keys and strings need double quotes.`;
}

/** What loggers write where they cut a message, such as `[581 chars truncated]` or `... 581 more characters`. */
const MARKER =
  /(?:[[<(…]|\.\.\.) ?(?:\d+ (?:chars|characters|bytes|tokens) (?:truncated|omitted)|truncated \d+ (?:chars|characters|bytes)|\d+ more characters)[\]>)]?/i;

/** The first sign that a logger cut `text`. `start` is the offset of `text` in its file. */
export function findTruncation(text: string, start: number): JsonSyntaxError | undefined {
  const match = MARKER.exec(text);
  if (!match) return undefined;
  return {
    message: `The log is cut here (\`${match[0]}\`), so tools are missing or mixed up. Get the whole list from the server, with \`wiretype snapshot -- COMMAND\`.`,
    offset: start + match.index,
  };
}
