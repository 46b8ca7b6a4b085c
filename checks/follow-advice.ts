// Does what a sentence of advice tells an author to do, for the findings that have no patch.
import { applyEdits } from "../src/engine/fixes/edits.ts";
import { fixTarget, withFix } from "../src/engine/fixes/target.ts";
import { joinPointer, splitPointer, valueAt } from "../src/engine/json/pointer.ts";
import { isObject, mapValues, omit } from "../src/engine/json/value.ts";
import { mapSubschemas, walkSchema } from "../src/engine/schema/walk.ts";

const STRING = { type: "string" };
/** What an author might have meant by a value whose schema says nothing, or is missing. */
const LIKELY_SCHEMAS = [
  STRING,
  { type: "integer" },
  { type: "boolean" },
  { type: "array", items: STRING },
  { type: "object", properties: { name: STRING } },
];
const CODEX_BUDGET = 5000;
const DESCRIPTION_LIMIT = 2048;

const bytesOf = (value) => Buffer.byteLength(JSON.stringify(value));
const hasRef = (node) => JSON.stringify(node).includes('"$ref"');
const branchesOf = (node) => node.anyOf ?? node.oneOf;

/** A finding's location in a tool, with the edits that an author can make there. Each returns the new tool. */
export function siteOf(tool, { schema: target, pointer }) {
  const root = fixTarget(tool, target);
  const withRoot = (schema) => withFix(tool, { target, schema });
  return {
    tool,
    root,
    pointer,
    node: valueAt(root, pointer),
    withRoot,
    write: (node) => withRoot(applyEdits(root, [{ pointer, node }])),
    /** Writes other properties in place of this one. `propertiesFor` takes its name. */
    replaceProperty: (propertiesFor) => withRoot(replaceProperty(root, pointer, propertiesFor)),
    resolve: (node) => (node.$ref ? valueAt(root, node.$ref.slice(1)) : node),
  };
}

/** One property that replaces a required one is required too. Several are alternatives, so none is. */
function replaceProperty(root, pointer, propertiesFor) {
  const path = splitPointer(pointer);
  const [parentPointer, name] = [joinPointer("", ...path.slice(0, -2)), path.at(-1)];
  if (path.at(-2) !== "properties") throw new Error(`"${pointer}" is not a property`);
  const parent = valueAt(root, parentPointer);
  const added = propertiesFor(name);
  const names = Object.keys(added).length === 1 ? Object.keys(added) : [];
  const required = parent.required?.flatMap((each) => (each === name ? names : each));
  const properties = { ...omit(parent.properties, name), ...added };
  const node = { ...parent, properties, ...(required && { required }) };
  return applyEdits(root, [{ pointer: parentPointer, node }]);
}

const numbered = (name, schemas) => Object.fromEntries(schemas.map((each, i) => [`${name}_${i + 1}`, each]));

// Types and unions

const chooseType = ({ node, write }) => LIKELY_SCHEMAS.map((schema) => write({ ...node, ...schema }));
const takeString = ({ node, write }) => write({ ...omit(node, "anyOf", "oneOf"), ...STRING });
const oneArgumentForEachType = ({ replaceProperty }) =>
  replaceProperty((name) => numbered(name, LIKELY_SCHEMAS));

/** The branches of a union, through `$ref`s and nested unions. */
function leavesOf(site, node) {
  const branches = branchesOf(site.resolve(node));
  return branches ? branches.flatMap((branch) => leavesOf(site, branch)) : [site.resolve(node)];
}

const keepOneBranch = (site) => leavesOf(site, site.node).map(site.write);
const splitBranches = (site) => site.replaceProperty((name) => numbered(name, leavesOf(site, site.node)));

function moveStringOut({ node, replaceProperty }) {
  const others = branchesOf(node).filter(({ type }) => type !== "string");
  const rest = others.length === 1 ? others[0] : { anyOf: others };
  return replaceProperty((name) => ({ [name]: rest, [`${name}_text`]: STRING }));
}

function skipNone(site) {
  const others = branchesOf(site.node).filter(({ type }) => type !== "null");
  return others.length === 1 ? site.write({ ...omit(site.node, "anyOf"), ...others[0] }) : takeString(site);
}

// References

function restoreDefinition({ root, node, withRoot }) {
  const [table, name] = splitPointer(node.$ref.slice(1));
  return LIKELY_SCHEMAS.map((schema) => withRoot({ ...root, [table]: { ...root[table], [name]: schema } }));
}

const writeMissingDefinition = ({ write }) => LIKELY_SCHEMAS.map(write);

function inline(site) {
  const expand = (node) =>
    isObject(node) && node.$ref
      ? { ...expand(site.resolve(node)), ...omit(node, "$ref") }
      : mapSubschemas(node, expand);
  return site.write(expand(site.node));
}

/** The last level of a recursive definition: it lacks the properties that would go on. */
function lastLevel(site, node) {
  const definition = site.resolve(node);
  if (definition.anyOf) return { anyOf: definition.anyOf.map((branch) => lastLevel(site, branch)) };
  if (definition.items) return { ...definition, items: lastLevel(site, definition.items) };
  if (!definition.properties) return definition;
  const deeper = Object.keys(definition.properties).filter((name) => hasRef(definition.properties[name]));
  const required = definition.required?.filter((name) => !deeper.includes(name));
  return { ...definition, properties: omit(definition.properties, ...deeper), ...(required && { required }) };
}

const writeOneLevel = (site) => site.write(lastLevel(site, site.node));

function takeFlatList(site) {
  const withParent = (node) =>
    node.anyOf
      ? { anyOf: node.anyOf.map(withParent) }
      : { ...node, properties: { ...node.properties, parent: STRING } };
  const items = withParent(lastLevel(site, site.node));
  return site.write(site.pointer.endsWith("/items") ? items : { type: "array", items });
}

// Size

function shortenDescriptions(node) {
  if (!isObject(node)) return node;
  const own = node.description ? { ...node, description: node.description.slice(0, 60) } : node;
  return mapSubschemas(own, shortenDescriptions);
}

/** The largest optional property that no `$ref` points into. */
function largestOptionalProperty(root) {
  const [optional, targets] = [[], []];
  walkSchema(root, (node, pointer) => {
    if (node.$ref) targets.push(`${node.$ref.slice(1)}/`);
    for (const [name, schema] of Object.entries(node.properties ?? {}))
      if (!node.required?.includes(name))
        optional.push({ pointer: joinPointer(pointer, "properties", name), bytes: bytesOf(schema) });
  });
  return optional
    .sort((a, b) => b.bytes - a.bytes)
    .find(({ pointer }) => !targets.some((target) => target.startsWith(`${pointer}/`))).pointer;
}

const shrunk = new WeakMap();

function shrink({ root, withRoot }) {
  let smaller = shrunk.get(root) ?? shortenDescriptions(root);
  while (bytesOf(smaller) >= CODEX_BUDGET)
    smaller = replaceProperty(smaller, largestOptionalProperty(smaller), () => ({}));
  shrunk.set(root, smaller);
  return withRoot(smaller);
}

function shrinkAndInline(site, finding) {
  const smaller = siteOf(shrink(site), finding);
  return smaller.node ? inline(smaller) : smaller.tool;
}

/** Moves the end of the tool's description to its first argument, if it has one. */
function moveDetails({ tool, root, withRoot }) {
  const [kept, details] = [
    tool.description.slice(0, DESCRIPTION_LIMIT),
    tool.description.slice(DESCRIPTION_LIMIT),
  ];
  const [first] = Object.keys(root.properties ?? {});
  const properties = mapValues(root.properties ?? {}, (schema, name) =>
    name === first ? { ...schema, description: `${schema.description ?? ""} ${details}` } : schema,
  );
  return { ...withRoot({ ...root, properties }), description: kept };
}

// Names, examples and other members

const plainName = (name) => name.replace(/[^\w-]/g, "_").slice(0, 40);
const renameTool = ({ tool }) => ({ ...tool, name: plainName(tool.name) });
const renameProperty = ({ node, replaceProperty }) =>
  replaceProperty((name) => ({ [plainName(name)]: node }));

const makeTaskOptional = ({ tool }) => ({
  ...tool,
  extras: { ...tool.extras, execution: { ...tool.extras.execution, taskSupport: "optional" } },
});

/** The arguments to which an example call gives an object, though their schemas allow none. */
const rejectedArguments = (root, { witness }) =>
  Object.keys(witness).filter(
    (name) => isObject(witness[name]) && !root.properties[name].type.includes("object"),
  );

function correctExample({ tool, root }, finding) {
  let { description } = tool;
  for (const name of rejectedArguments(root, finding)) {
    const value = root.properties[name].type.includes("array") ? "[]" : "1";
    description = description.replace(new RegExp(`"${name}":\\s*\\{[^{}]*\\}`, "g"), `"${name}": ${value}`);
  }
  return { ...tool, description };
}

function allowExample({ root, withRoot }, finding) {
  const properties = mapValues(root.properties, (schema, name) =>
    rejectedArguments(root, finding).includes(name)
      ? { ...schema, type: [schema.type, "object"].flat() }
      : schema,
  );
  return withRoot({ ...root, properties });
}

/**
 * Each sentence about one tool, with a function for each way that it offers. `…` stands for a name. A function takes
 * the site and the finding, and returns the changed tool, or one for each thing that the author may have meant.
 */
const FOR_A_TOOL = {
  "Nothing in the schema implies a type, so choose one, and give an array its `items`. Some clients reject a list of types, so for several, use one argument for each, or take a string of JSON text.":
    [chooseType, oneArgumentForEachType, takeString],
  "In Python: Annotate it with one type, such as `str`. `Any` has no `type`, and nor has a union such as `str | int`.":
    [chooseType],
  "In Python (not tried): Write one type, such as `str`, in place of the union, and `T | SkipJsonSchema[None]` in place of `T | None`.":
    [skipNone],
  "Give the property a single `type`, or split it into one property for each branch.": [
    keepOneBranch,
    splitBranches,
  ],
  "If the string may hold JSON text, take it in a property of its own.": [moveStringOut],
  "Restore the definition in this tool's schema, or write it in place of the `$ref`.": [
    restoreDefinition,
    writeMissingDefinition,
  ],
  "Write the missing definition … in place of the `$ref`.": [writeMissingDefinition],
  "… is recursive, so it cannot be inlined. Write out a fixed number of levels, or take a flat list whose items name their parent.":
    [writeOneLevel, takeFlatList],
  'In Python: A model is published as a `$ref`. Take its fields as separate parameters. If it contains itself, write `Annotated[T, WithJsonSchema({"type": "object"})]`, where `T` is the model, and describe its fields.':
    [({ write }) => write({ type: "object" })],
  "In Rust (not tried): A struct or an enum is published as a `$ref`. Put `#[schemars(inline)]` on it.": [
    inline,
  ],
  "Inlining would repeat a definition in a schema that is already too large for Codex. Make the schema smaller and then inline it, or inline it now if that client does not matter.":
    [shrinkAndInline, inline],
  "Get it under 5,000 bytes: shorten descriptions, and then remove optional properties.": [shrink],
  "Keep it within 2,048 characters, which every version passes on. Move details into the descriptions of the arguments.":
    [moveDetails],
  "Rename the property, and map it back to the old name in the handler.": [renameProperty],
  "Rename the tool: keep it short, in letters, digits, `_` and `-`.": [renameTool],
  "Use only letters, digits, `_` and `-` in the name.": [renameTool],
  'To support clients that start no tasks, make `taskSupport` "optional".': [makeTaskOptional],
  "Correct the example or the schema: models copy examples.": [correctExample, allowExample],
  // The only exemption: the sentence says that no change to the schema helps.
  "Return `datetime.now(timezone.utc)` in place of `datetime.now()`, and annotate the field as `AwareDatetime`. Its schema is the same, so turn this rule off once you have done that.":
    [],
};

/** Merges each two neighbours into one tool, which has an optional property for each. */
function mergePairs(tools) {
  return tools.flatMap((tool, index) => {
    const pair = tools.slice(index, index + 2).map(({ name, inputSchema }) => [name, inputSchema]);
    const inputSchema = { type: "object", properties: Object.fromEntries(pair) };
    if (index % 2 === 1) return [];
    // A `$ref` would have to move with its target, so such tools stay apart.
    return hasRef(inputSchema) ? tools.slice(index, index + 2) : [{ ...tool, inputSchema }];
  });
}

/** The same for the sentences about a whole catalog. A function takes its tools, and returns the new ones. */
const FOR_A_CATALOG = {
  "Let users choose a part of the tools, or merge related ones. Other servers' tools count too.": [
    (tools) => tools.slice(0, tools.length / 2),
    mergePairs,
  ],
  // Both ways make the SDK publish the arguments.
  "If the tools should take arguments, update the MCP SDK to a release that reads zod 4, or write their schemas in zod 3.":
    [(tools) => tools.map((tool) => ({ ...tool, inputSchema: LIKELY_SCHEMAS.at(-1) }))],
};

function lookUp(table, sentence) {
  const ways = table[sentence] ?? table[sentence.replace(/`#[^`]*`/, "…")];
  if (!ways) throw new Error(`No function follows this advice: ${sentence}`);
  return ways;
}

export const waysForTool = (sentence) => lookUp(FOR_A_TOOL, sentence);
export const waysForCatalog = (sentence) => lookUp(FOR_A_CATALOG, sentence);
