import * as z from "zod";
import { getOwn, type Json } from "../../json/value.ts";
import { compilePattern } from "../../schema/pattern.ts";

/** RFC 3339. zod's own patterns reject lower case and leap seconds, and its `time` has no offset. */
const TIME = /^([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)(\.\d+)?(z|[+-]([01]\d|2[0-3]):[0-5]\d)$/i;
const URI_CHARACTERS = /^([\w\-.~:/?#[\]@!$&'()*+,;=]|%[\da-f]{2})*$/i;

const isDate = (text: string): boolean => z.regexes.date.test(text);

const FORMATS: Record<string, (text: string) => boolean> = {
  date: isDate,
  time: (text) => TIME.test(text),
  "date-time": (text) => isDate(text.slice(0, 10)) && /t/i.test(text.charAt(10)) && TIME.test(text.slice(11)),
  duration: (text) => z.regexes.duration.test(text),
  email: (text) => z.regexes.html5Email.test(text),
  hostname: (text) => z.regexes.hostname.test(text),
  ipv4: (text) => z.regexes.ipv4.test(text),
  ipv6: (text) => /^[\da-f:.]+$/i.test(text) && URL.canParse(`http://[${text}]`),
  uri: (text) => /^[a-z][a-z\d+.-]*:/i.test(text) && URI_CHARACTERS.test(text),
  "uri-reference": (text) => URI_CHARACTERS.test(text),
  uuid: (text) => z.regexes.guid.test(text),
  "json-pointer": (text) => /^(\/([^~/]|~[01])*)*$/.test(text),
  regex: (text) => compilePattern(text) !== undefined,
};

/** Undefined for a format that is not known: it stays an annotation. */
export function formatCheck(format: Json | undefined): z.core.$ZodCheck<string> | undefined {
  if (typeof format !== "string") return undefined;
  const test = getOwn(FORMATS, format);
  return test && z.stringFormat(format, test);
}
