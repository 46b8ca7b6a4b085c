import { isObject, type Json } from "../../engine/json/value.ts";
import type { Match } from "./search.ts";
import { replaceMatches, type Secrets } from "./secrets.ts";
import { isOrdinaryWord } from "./tool-list.ts";

/** What to hide: in a `message` every secret, in a `value` all but normal words, in `structure` only certain ones. */
type Role = "message" | "value" | "structure";

const ROLES = new Map<string, Role>([
  ["text", "message"],
  ["message", "message"],
  ["description", "value"],
  ["received", "value"],
]);

/** Sends a request to code inside a server, such as a validator, and hides the secrets in its reply or its error. */
export async function requestWithSecretsHidden<Params, Reply>(
  secrets: Secrets,
  params: Params,
  send: (params: Params) => Promise<Reply>,
): Promise<Reply> {
  const text = JSON.stringify(params);
  // Restore hidden default values in the request: the server must validate the real value, not `[hidden]`.
  const realParams = JSON.parse(text, (key, value: unknown) =>
    typeof value === "string" ? (secrets.hiddenDefaults.get(`${key} ${value}`) ?? value) : value,
  ) as Params;
  const reply = await send(realParams).catch((error: unknown) => {
    if (error instanceof Error) error.message = secrets.hide(error.message);
    throw error;
  });
  return hideInReply(reply, secrets, text);
}

/** Hides secrets in a reply, except those in `request`: hiding them would make an unchanged call look altered. */
export function hideInReply<Reply>(reply: Reply, secrets: Secrets, request = ""): Reply {
  const typed = secrets.find(request).map(({ start, end }) => request.slice(start, end));
  const hide = (text: string, role: Role): string => {
    const isSecret = (match: Match): boolean => {
      if (typed.includes(text.slice(match.start, match.end))) return false;
      if (role === "structure") return match.secret.certainty === "certain";
      return role === "message" || !isOrdinaryWord(text, match);
    };
    return replaceMatches(text, secrets.find(text).filter(isSecret));
  };
  const visit = (value: Json, role: Role): Json => {
    if (typeof value === "string") return hide(value, role);
    if (Array.isArray(value)) return value.map((item) => visit(item, role));
    if (!isObject(value)) return value;
    const members = Object.entries(value).map(([key, member]) => {
      if (role !== "structure") return [hide(key, "structure"), visit(member, role)];
      // The path of a source file is needed to open it.
      return [key, key === "file" ? member : visit(member, ROLES.get(key) ?? role)];
    });
    return Object.fromEntries(members);
  };
  return visit(reply as Json, typeof reply === "string" ? "message" : "structure") as Reply;
}
