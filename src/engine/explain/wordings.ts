import type { CauseId } from "../causes/index.ts";

/**
 * How anyone might word a complaint about each cause, for messages that no rule carries. These only choose among the
 * findings that a catalog has, and match as rules' `errors` do: whatever the case and the white space.
 */
export const GENERAL_WORDINGS: Partial<Record<CauseId, RegExp[]>> = {
  "array-without-items": [
    /array.{0,60}(?:missing|without|must (?:have|define|specify|include)|requires?|lacks?|has no).{0,24}items/,
    /items["'`]?.{0,12}(?:missing|is required|must be (?:defined|specified|present))/,
    /missing.{0,20}["'`]items["'`]/,
  ],
  "root-union": [
    /(?:oneOf|anyOf|allOf).{0,70}(?:top.?level|at the root)/,
    /(?:top.?level|root).{0,50}(?:oneOf|anyOf|allOf|union)/,
  ],
  "root-not-object": [
    /(?:schema|parameters|root).{0,40}(?:must|should) (?:be|have).{0,30}["'`]?object/,
    /(?:input_?schema|parameters|json)\.type.{0,50}(?:object|required)/,
  ],
  untyped: [
    /(?:must have|missing|didn't specify|does not (?:have|specify)|without|lacks) (?:an?|the)? (?:schema)? ["'`]?type["'`]? (?:key|field|property|keyword)/,
    /type (?:is not defined|is missing|not specified)|missing field ["'`]type["'`]|\.type: (?:must be specified|missing field)/,
    /\.type' \([\w./]+\), ""|could not understand the instance/,
  ],
  "dangling-ref": [
    /(?:resolve|resolving|find|unresolv(?:ed|able)|invalid|undefined|missing).{0,24}(?:\$ref|reference|ref |pointer)(?:.{0,6}(?<value>#\/[\w$/.%~-]+?)(?=from|["'`,:]|$))?/,
    /(?:\$ref|reference).{0,60}(?:not found|does not exist|(?:cannot|could not|can't) be resolved)|PointerToNowhere/,
  ],
  "ref-into-properties": [
    /reference can only point to definitions/,
    /Failed to initialize MCP Adapter: '(?<value>#\/properties\/[^']+)'/,
  ],
  "circular-ref": [
    /(?:recursive|circular|cyclic).{0,24}(?:\$ref|reference|schema)|infinite recursion|ref loops are/,
  ],
  "invalid-keyword": [
    /schema is (?:invalid|not valid)|(?:not a valid|invalid) JSON schema|must match JSON Schema draft/,
    /(?<keyword>exclusiveM(?:in|ax)imum|required).{0,20}must be (?:an? )?(?:number|array)/,
    /(?:True|False) is not of type ["'](?:number|array)/,
    /input_?schema\.(?:properties|required): Input should be|does not validate with.{0,12}json-schema\.org/,
    /\.type' \([\w./]+\), "(?<value>\w+)"/,
  ],
  tuple: [
    /\] is not of type ["']object["'], ["']boolean/,
    /items.{0,12}must be (?:an? )?object/,
    /Unknown name "items".{0,300}?cannot start list/,
    /expected object or boolean, but got array/,
  ],
  "invalid-pattern": [
    /["'](?<value>[^"']{2,300})["'] is not (?:a|valid) ["']regex["']/,
    /invalid regular expression: \/(?<value>.{2,300}?)\/[a-z]*:/,
    /invalid regular expression|is not a ["']regex["']|(?:invalid|bad|compile).{0,12}(?:regex|pattern:)/,
  ],
  "advanced-pattern": [/look.?(?:ahead|around|behind)|unsupported (?:regex|pattern)/],
  "type-list": [
    /type["'`]?.{0,60}(?:cannot start list|must be a string|unmarshal array)|unmarshal array.{0,120}\.type/,
    /invalid type: sequence, expected (?:a string|variant identifier)|unhashable type: 'list'/,
  ],
  "non-string-enum": [
    /enum.{0,60}(?:TYPE_STRING|only.{0,20}string|must.{0,20}strings?)/,
    /unmarshal (?:number|bool).{0,120}\.enum/,
  ],
  "empty-enum-value": [/enum.{0,30}(?:empty string|cannot be empty)/],
  "unknown-format": [
    /(?:unknown|unsupported|invalid|unrecognized) (?:string )?format:? ["'`](?<value>[\w-]+)["'`]/,
    /format ["'`](?<value>[\w-]+)["'`] is (?:not supported|unsupported|not allowed)/,
  ],
  "keyword-beside-ref": [/\$ref.{0,40}(?:sibling|alongside|other (?:keywords|fields))/],
  "no-description": [/description["'`]?.{0,30}(?:cannot be empty|must not be empty|at least 1 character)/],
  "boolean-schema": [/boolean schemas?|unrecognized schema: (?:true|false)|unmarshal bool.{0,80}properties/],
  "bare-object": [
    /object.{0,30}(?:missing|without|must have).{0,12}properties|properties.{0,30}non-empty/,
    /"function", "parameters", "properties" \], "message": "Required"/,
  ],
  "undeclared-required": [
    /required.{0,50}(?:is not defined|not (?:found|defined|present) in properties|unspecified propert)/,
    /Extra required key '(?<value>[^']+)' supplied/,
    /required fields \['(?<value>[^']+)'[^\]]{0,300}\] are not defined/,
  ],
  "property-name": [
    /propert(?:y|ies) (?:keys?|names?).{0,30}(?:match|invalid)|invalid (?:property|parameter) (?:key|name)/,
  ],
  "tool-name": [
    /(?:function|tool|custom|toolSpec|tools\[\d+\])[. ]?names?["'`]?.{0,90}(?:too long|at most|maximum length|exceeds|less than|match|pattern)/,
    /invalid (?:function|tool) name/,
  ],
  "duplicate-name": [
    /(?:tool|function) names? must be unique|duplicate (?:tool|function)|tool.{0,80}(?:already (?:defined|registered)|is duplicated)/,
  ],
  "large-catalog": [
    /too many (?:tools|functions)|tools["'`]?.{0,12}array too long|(?:at most|maximum of|more than) \d+ (?:tools|functions?)/,
    /tools["'`]?.{0,4}maximum number of items/,
  ],
  "large-schema": [/schema.{0,30}too (?:large|complex|deep|many)|levels of nesting/],
  "unsupported-keyword": [
    /(?:keyword|property|field) ["'`]?(?<keyword>[\w$]+?)["'`]? (?:is )?not (?:permitted|supported)/,
    /["'`](?<keyword>[\w$]+)["'`] (?:keyword )?is (?:not (?:permitted|supported|allowed)|unsupported)/,
    /(?:unsupported|unknown|unrecognized|unexpected) (?:JSON )?(?:schema )?(?:keywords?|fields?|name|key)[^\w$]{1,4}(?<keyword>[\w$-]+)/,
    /schema with (?<keyword>enum) values, schema type should not be (?<type>OBJECT)/,
    /schema with (?<keyword>enum) values, schema type should not be OBJECT or (?<type>ARRAY)/,
  ],
  dialect: [
    /(?:no schema with key or ref|Unable to load schema from).{0,2}(?<value>https?:\/\/json-schema\.org[\w/-]+)/,
    /unsupported (?:JSON Schema )?dialect/,
  ],
};
