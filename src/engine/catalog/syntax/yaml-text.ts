/** A Markdown code block: its opening line, and its content up to the closing line or the end of the text. */
const CODE_BLOCK = /^((`{3,}|~{3,})[ \t]*(\w*)[ \t]*\r?\n)(.*?)(?:^\2|(?!.))/gms;
const FIRST_CONTENT = /^[ \t]*(?!#|%|---[ \t]*$)(\S.*)/m;
const MAPPING_OR_LIST = /^(?:-(?:\s|$)|[\w$"'-]+:(?:\s|$))/;
const CATALOG_KEY =
  /^[ \t-]*["']?(?:tools|functions|function_?declarations|name|toolName|properties|\$schema)["']?:(?:\s|$)/im;
/** Block YAML has no line that starts like this, while logs and event streams around JSON do. */
const JSON_LINE = /^(?:data:[ \t]*)?[{[]|^[}\]]/m;

/**
 * The text as YAML, with what lies outside its Markdown fences blanked so that offsets hold; undefined for any other
 * text. It needs no parser, so the parser can be loaded only for YAML.
 */
export function yamlText(original: string): string | undefined {
  if (/^\s*[{[]/.test(original)) return undefined;
  // The parser does not treat a lone carriage return as a line break.
  const text = insideFences(original.replace(/^\uFEFF|\r(?!\n)/g, "\n"));
  const first = FIRST_CONTENT.exec(text)?.[1] ?? "";
  return MAPPING_OR_LIST.test(first) && CATALOG_KEY.test(text) && !JSON_LINE.test(text) ? text : undefined;
}

/** Each block that holds YAML of a catalog becomes a YAML document. */
function insideFences(text: string): string {
  let kept = "";
  for (const { 1: opening = "", 3: language = "", 4: content = "", index } of text.matchAll(CODE_BLOCK)) {
    if (!/^(?:ya?ml)?$/i.test(language) || !CATALOG_KEY.test(content)) continue;
    kept = (kept && `${kept}---`).padEnd(index + opening.length, "\n") + content;
  }
  return kept || text;
}
