import { rejectionPaths } from "../hosts/rejection-paths.ts";
import { splitPointer } from "../json/pointer.ts";
import type { ErrorText } from "./message.ts";
import type { FailedValue, PropertyPath } from "./types.ts";

const NON_PROPERTY_STEP = /^(?:\d+|items|prefix_?items|additional_?properties|any_?of|one_?of|all_?of|not)$/i;

/** The property names in a schema path: `properties/a/items/properties/b/type` gives `a`, `b`. */
function fromSchemaSteps(steps: string[]): PropertyPath {
  const path: PropertyPath = [];
  for (let at = 0; at < steps.length; at++) {
    if (steps[at] === "$defs" || steps[at] === "definitions") at++;
    else if (steps[at] === "properties" && at + 1 < steps.length) {
      const name = steps[++at] as string;
      path.push(/^\d+$/.test(name) && /^(?:value|key)$/.test(steps[at + 1] ?? "") ? Number(name) : name);
    }
  }
  return path;
}

const fromValueSteps = (steps: string[]): PropertyPath =>
  steps.filter((step) => !NON_PROPERTY_STEP.test(step));
const fromEither = (steps: string[]): PropertyPath =>
  steps.includes("properties") ? fromSchemaSteps(steps) : fromValueSteps(steps);
const splitSteps = (text: string, separator: RegExp): string[] =>
  text
    .split(separator)
    .map((step) => step.replace(/^["']|["']$/g, ""))
    .filter(Boolean);
const listed = (text: string): string[] => splitSteps(text, /,/);
const dotted = (text: string): string[] => splitSteps(text, /[.[\]]/);

const fromSchemaPointer = (path: string): PropertyPath => fromSchemaSteps(splitPointer(path));
const fromDottedValue = (path: string): PropertyPath => fromValueSteps(dotted(path));
const fromDottedSchema = (path: string): PropertyPath =>
  dotted(path).includes("properties") ? fromSchemaSteps(dotted(path)) : [];

/** The notations for a path in error messages. These match the text without white space. */
const NOTATIONS: [RegExp, (path: string) => PropertyPath][] = [
  [/context=\(([^)]*)\)/gi, (path) => fromSchemaSteps(listed(path))],
  [/(?:parameters|input_?schema|json|outputSchema)((?:\.[\w$-]+|\[[^\]]+\])+)[:'"`]/gi, fromDottedSchema],
  [/functionDeclaration[`']parameters((?:\.[^.`']+)+)[`']/gi, fromDottedValue],
  [/functionDeclarationparameters((?:\.[\w$-]+?)+)schema(?:specified|didn)/gi, fromDottedValue],
  [/atpath["'`]([^"'`]+)["'`]/gi, (path) => fromEither(dotted(path).filter((step) => step !== "root"))],
  [
    /["']?(?:path|loc)["']?:[[(]([^\])]*)[\])]/g,
    (path) => {
      const steps = listed(path);
      const isInSchema = steps[0] === "tools" || (steps[1] === "function" && steps[2] === "parameters");
      return isInSchema ? fromSchemaSteps(steps) : fromValueSteps(steps);
    },
  ],
  [/(?:data|params)((?:\/[^/,]+?)+)(?:must|should)/g, (path) => fromEither(splitPointer(path))],
  [/(?:Foundat\$|inschema|schema)((?:\.[\w$-]+?|\[["'][^\]]+\]|\[\d+\])+)(?:\.pattern|:)/g, fromDottedSchema],
  [/["'`]#?(\/(?:properties|\$defs|definitions)\/[^"'`]+)["'`]/g, fromSchemaPointer],
  // A client in Go names its own types for a schema, and those are not property names.
  [/Gostructfield(?![\w.]*(?:parameters|Schema|properties)\.)\w*\.([\w.]+?)oftype/gi, fromDottedValue],
  // A quote after the word may also close a string, as in `"INVALID_ARGUMENT"}`.
  [/(?:parameter|argument)["'`](?![,:}\]])([^"'`]+)["'`]/gi, fromDottedValue],
];

/** The notations that need white space as a delimiter. These match the text with its line breaks. */
const SPACED_NOTATIONS: [RegExp, (path: string) => PropertyPath][] = [
  [/(?:^|[\s"'`(#:])(\/(?:properties|\$defs|definitions)\/[^\s"'`):,]+)/g, fromSchemaPointer],
  [/(?:received \w+|→) at ([\w$.[\]-]*[\w\]])/g, fromDottedValue],
  [/(?:^|\s)([\w$.-]+)\s*\n\s*Input should be/g, fromDottedValue],
  [/[:,;] ([\w$.-]+): (?:Invalid input: e|E)xpected \w+, received/g, fromDottedValue],
  [
    /(?:^|[\s"'`($.])(properties\.[\w$-]+(?:\.[\w$-]+|\[\d+\])*)(?=[\s"'`):,])(?! of type)/g,
    (path) => fromSchemaSteps(dotted(path)),
  ],
];

/** The property paths that a message names, except the `$ref` values in `targets`. An empty path is the root. */
export function namedPaths({ compact, lines }: ErrorText, targets: readonly string[]): PropertyPath[] {
  // The problem is at the `$ref`, not at its target. Compare by prefix, since a line break may cut the path.
  const isTarget = (path: string): boolean =>
    path.startsWith("/") && targets.some((target) => target.startsWith(`#${path}`));
  const read = (text: string, notations: typeof NOTATIONS): PropertyPath[] =>
    notations.flatMap(([pattern, toPath]) =>
      [...text.matchAll(pattern)].flatMap(([, path = ""]) => (isTarget(path) ? [] : [toPath(path)])),
    );
  const bySdk = (lines.match(/(?<=arguments for tool [\w.-]+: ).*/g) ?? []).flatMap(rejectionPaths);
  const paths = [
    ...read(compact, NOTATIONS),
    ...bySdk.map(fromDottedValue),
    ...read(lines, SPACED_NOTATIONS),
  ];
  const deep = paths.filter((path) => path.length > 0);
  return deep.length > 0 ? deep : paths.slice(0, 1);
}

export const rootKeywords = ({ compact }: ErrorText): string[] =>
  [...compact.matchAll(/\[["']tools["'],\d+,(?:["']\w+Schema["'],)?["'](\w+)/g)].map(
    ([, keyword = ""]) => keyword,
  );

/** The values that a message from Ajv, zod or Python's jsonschema rejects. Their paths keep array indices. */
export function failedValues({ compact, lines }: ErrorText): FailedValue[] {
  const toPath = (steps: string[]): FailedValue["path"] =>
    steps.map((step) => (/^\d+$/.test(step) ? Number(step) : step));
  const [, issues] = /structured\s+content\s+for\s+tool\s+[\w.-]+:\s+([^[\s].*)/s.exec(lines) ?? [];
  if (issues !== undefined) return [{ path: toPath(dotted(rejectionPaths(issues)[0] ?? "")), clause: "" }];
  const byAjv = [...compact.matchAll(/data((?:\/[^/,]+?)*?)((?:must|should).*?)(?=,data|$)/g)];
  const byZod = [...compact.matchAll(/["']?path["']?:\[([^\]]*)\]|received[a-z]+?at([\w$.[\]-]*[\w\]])/g)];
  // Python's jsonschema gives the path last, and gives none for the top level.
  const [, python] = /((?:'[^']+'isarequiredproperty|Additionalpropertiesarenotallowed))/.exec(compact) ?? [];
  const [, instance] = /Oninstance((?:\[[^\]]+\])*):/.exec(compact) ?? [];
  const byPython =
    (python ?? instance) === undefined
      ? []
      : [{ path: toPath(dotted(instance ?? "")), clause: python ?? "" }];
  return [
    ...byPython,
    ...byAjv.map(([, path = "", clause = ""]) => ({ path: toPath(splitPointer(path)), clause })),
    ...byZod.map(([, list, dots = ""]) => ({
      path: toPath(list === undefined ? dotted(dots) : listed(list)),
      clause: "",
    })),
  ];
}
