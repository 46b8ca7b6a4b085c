const FENCED_YAML = /^(`{3,}|~{3,})[ \t]*(?:ya?ml)?[ \t]*\r?\n/im;
const FIRST_CONTENT = /^[ \t]*(?!#|%|---[ \t]*$)(\S.*)/m;
const MAPPING_OR_LIST = /^(?:-(?:\s|$)|[\w$"'-]+:(?:\s|$))/;
const CATALOG_KEY =
  /^[ \t-]*["']?(?:tools|functions|function_?declarations|name|toolName|properties|\$schema)["']?:(?:\s|$)/im;
/** Block YAML has no line that starts like this, while logs and event streams around JSON do. */
const JSON_LINE = /^(?:data:[ \t]*)?[{[]|^[}\]]/m;

/**
 * The text as YAML, with what lies outside its Markdown fence blanked so that offsets hold; undefined for any other
 * text. It needs no parser, so the parser can be loaded only for YAML.
 */
export function yamlText(original: string): string | undefined {
  if (/^\s*[{[]/.test(original)) return undefined;
  // The parser takes a lone carriage return for no line break.
  const text = insideFence(original.replace(/^\uFEFF|\r(?!\n)/g, "\n"));
  const first = FIRST_CONTENT.exec(text)?.[1] ?? "";
  return MAPPING_OR_LIST.test(first) && CATALOG_KEY.test(text) && !JSON_LINE.test(text) ? text : undefined;
}

function insideFence(text: string): string {
  const fence = FENCED_YAML.exec(text);
  if (!fence) return text;
  const start = fence.index + fence[0].length;
  const end = text.indexOf(`\n${fence[1]}`, start);
  return "\n".repeat(start) + text.slice(start, end < 0 ? undefined : end + 1);
}
