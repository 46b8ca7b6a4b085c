import { Lru } from "../cache/lru.ts";
import { getOrCreate, memoize } from "../cache/memoize.ts";
import { joinPointer, type Path, splitPointer, valueAt } from "../json/pointer.ts";
import { isObject, type Json, type JsonObject, setOwn, toJson, tryStringify } from "../json/value.ts";
import { reportEndlessRefs } from "./cycles.ts";
import { type Dialect, ignoresRefSiblings } from "./dialect.ts";
import { enterResource, resolveDynamic, type Scope, sameScope } from "./dynamic-scope.ts";
import { type Inlined, measureInlined, TOO_DEEP } from "./inlined.ts";
import { REFERENCES, UNEVALUATED } from "./keywords.ts";
import { type Resolved, resolveRef } from "./meta-schemas.ts";
import { appliesInDialect, hideContainedItems, LEGACY_KEYWORDS, modernize } from "./modernize.ts";
import { addCondition, addOrigin, type Definition, link, type SchemaProblem } from "./normal-form.ts";
import { brokenPatternOf } from "./pattern.ts";
import { RefResolver, refsOf } from "./refs.ts";
import { declaredTypes } from "./types.ts";
import { isSchema, mapKeywordValue, type Schema } from "./walk.ts";

/** A schema converted to the normal form (see `normal-form.ts`), with the problems found in it. */
export interface Reading {
  root: Schema;
  /** The source, its dialect and its `$ref`s as they were written. */
  refs: RefResolver;
  problems: SchemaProblem[];
  /** The schema's size and depth with its `$ref`s inlined. Undefined if it has no `$ref`. */
  inlined: Inlined | undefined;
  /** A definition may have been read more than once, once for each set of `$dynamicRef` targets. */
  hasDynamicScopes: boolean;
}

interface ReadOptions {
  /** Applies where the schema has no `$schema`. */
  dialect?: Dialect;
  /** `any` reads `oneOf` as `anyOf`. */
  oneOf?: "exact" | "any";
}

/** Brings a source schema into the normal form. A problem is recorded, and the rest is still read. */
export function readSchema(source: Schema, options: ReadOptions = {}): Reading {
  return new Reader(new RefResolver(source, options.dialect), options).read();
}

/** Definitions in the normal form, by their pointers, whether or not a `$ref` leads to them. */
export function readDefinitions(source: JsonObject, pointers: string[]): Definition[] {
  return new Reader(refsOf(source), {}).readDefinitions(pointers);
}

const readOnce = memoize((source: JsonObject) => new Reader(refsOf(source), {}).read());

/** Reads a schema once, and caches the result. The schema must not be changed afterwards. */
export function readingOf(source: Schema): Reading {
  return isObject(source) ? readOnce(source) : readSchema(source);
}

/** The deepest nesting that is read. Catalogs have the same limit, and the call stack would not hold much more. */
const MAX_DEPTH = 200;
const MAX_SCOPES_PER_DEFINITION = 64;
/** A cache lookup serialises the whole subschema, so a miss at every level would take quadratic time. */
const MAX_MISSED_TEXT = 12_000;
const MAX_SHARED_DEPTH = 6;
const MAX_SHARED_TEXT = 16_000;

/**
 * Real catalogs repeat the same subschemas thousands of times. For each way of reading, equal text gives the same
 * node. Later steps cache their work by node, so the size of these caches limits theirs too.
 */
const sharedNodes = new Map<string, Lru<string, JsonObject>>();

/** Keywords that need work after the subschemas are read. Most nodes have none, and skip that step. */
const NEEDS_FINISHING: ReadonlySet<string> = new Set([
  ...[...LEGACY_KEYWORDS, ...REFERENCES, ...UNEVALUATED],
  ...["pattern", "patternProperties", "oneOf", "contains"],
]);

interface Context {
  refs: RefResolver;
  /** Computed on demand: most schemas have no reference that needs it. */
  scope: () => Scope;
  /** The pointer of the root or of the definition that is being read, and the steps taken from there. */
  start: string;
  steps: Path[];
}

/** Built only when it is needed, which is rare. */
function pointerOf({ start, steps }: Context): string {
  return joinPointer(start, ...steps.flat());
}

class Reader {
  readonly #refs: RefResolver;
  readonly #oneOfAsAnyOf: boolean;
  readonly #hidesContainedItems: boolean;
  readonly #definitions = new Map<Schema, { scope: Scope; definition: Definition }[]>();
  readonly #pending: (() => void)[] = [];
  readonly #refPointers = new Map<JsonObject, string>();
  /** A subschema that a `$ref` points into is read twice, but reported once. */
  readonly #problems = new Map<string, SchemaProblem>();
  /** Counts references and problems. A subschema with either depends on its location, and is not shared. */
  #unshareable = 0;
  /** The total length of the current subschema's ancestors that were not found in the cache. */
  #missedText = 0;

  constructor(refs: RefResolver, { oneOf }: ReadOptions) {
    this.#refs = refs;
    this.#oneOfAsAnyOf = oneOf === "any";
    this.#hidesContainedItems =
      this.#refs.dialect === "2019-09" && tryStringify(refs.root)?.includes('"unevaluatedItems"') === true;
  }

  read(): Reading {
    const refs = this.#refs;
    const source = refs.root;
    const scope = (): Scope => (isObject(source) ? enterResource(refs, source, new Map()) : new Map());
    const root = this.#read(source, { refs, scope, start: "", steps: [] });
    const known = this.#definitions.get(source)?.find((entry) => sameScope(entry.scope, scope()));
    if (known) known.definition.schema = root;
    // A queue, not recursion: a chain of definitions can be longer than the call stack.
    for (const readDefinition of this.#pending) readDefinition();
    const inlined = this.#definitions.size > 0 ? measureInlined(refs) : undefined;
    if (inlined?.tooDeepAt !== undefined) this.#report("too-large", inlined.tooDeepAt, TOO_DEEP);
    reportEndlessRefs(this.#refPointers, this.#report.bind(this));
    const hasDynamicScopes = [...this.#definitions.values()].flat().some((entry) => entry.scope.size > 0);
    return { root, refs, problems: [...this.#problems.values()], inlined, hasDynamicScopes };
  }

  readDefinitions(pointers: string[]): Definition[] {
    const refs = this.#refs;
    const definitions = pointers.flatMap((pointer) => {
      const schema = valueAt(refs.root, pointer);
      return isSchema(schema) ? [this.#define({ schema, pointer, refs }, new Map(), pointer)] : [];
    });
    this.read();
    return definitions;
  }

  #read(schema: Schema, context: Context): Schema {
    if (!isObject(schema)) return schema;
    if (context.steps.length > MAX_DEPTH) {
      return this.#unread(pointerOf(context), `is nested over ${MAX_DEPTH} levels deep`);
    }
    const text = this.#mayShare(schema, context) ? tryStringify(schema) : undefined;
    if (text === undefined || text.length > MAX_SHARED_TEXT) return this.#readNode(schema, context);
    const { dialect } = context.refs;
    const shared = getOrCreate(
      sharedNodes,
      this.#oneOfAsAnyOf ? `${dialect} anyOf` : dialect,
      () => new Lru(2000),
    );
    const known = shared.get(text);
    if (known) return known;
    const before = this.#unshareable;
    this.#missedText += text.length;
    const node = this.#readNode(schema, context);
    this.#missedText -= text.length;
    if (this.#unshareable === before) shared.set(text, node);
    return node;
  }

  #mayShare(schema: JsonObject, { refs, steps }: Context): boolean {
    const isCheap = this.#missedText <= MAX_MISSED_TEXT && steps.length <= MAX_SHARED_DEPTH;
    return isCheap && schema !== refs.root && !this.#hidesContainedItems;
  }

  #unread(pointer: string, predicate: string): JsonObject {
    this.#report("too-large", pointer, predicate);
    const node = {};
    addOrigin(node, { unread: true });
    return node;
  }

  #readNode(source: JsonObject, outer: Context): JsonObject {
    const { refs, steps } = outer;
    const context =
      source.$id === undefined
        ? outer
        : { ...outer, scope: () => enterResource(refs, source, outer.scope()) };
    const readChild = (child: Schema, step: Path): Schema => {
      steps.push(step);
      const node = this.#read(child, context);
      steps.pop();
      return node;
    };
    const node: JsonObject = {};
    let isPlain = true;
    for (const keyword in source) {
      const value = source[keyword];
      if (value === undefined || !appliesInDialect(keyword, source, refs.dialect)) continue;
      if (NEEDS_FINISHING.has(keyword) || (keyword === "items" && Array.isArray(value))) isPlain = false;
      const read = typeof value === "object" ? mapKeywordValue(keyword, value, readChild) : value;
      // The node outlives the call, so it must not hold data that the caller may change.
      setOwn(node, keyword, typeof read === "object" && read === value ? copyOf(value) : read);
    }
    return isPlain ? node : this.#finish(source, node, context);
  }

  #finish(source: JsonObject, read: JsonObject, context: Context): JsonObject {
    const pointer = pointerOf(context);
    let node = read;
    if (source.type !== undefined && node.type === undefined) {
      addOrigin(node, { ignoredTypes: declaredTypes(source) });
    }
    modernize(node);
    if (this.#hidesContainedItems) node = hideContainedItems(node);
    const broken = brokenPatternOf(node);
    if (broken !== undefined) {
      const what =
        broken === node.pattern ? `the \`pattern\` \`${broken}\`` : `\`${broken}\` in \`patternProperties\``;
      this.#report("invalid-pattern", pointer, `has ${what}, which is not a regular expression`);
    }
    this.#linkReferences(source, node, pointer, context);
    if (this.#oneOfAsAnyOf && Array.isArray(node.oneOf)) {
      this.#report("one-of-as-any-of", pointer, "has a `oneOf` that is read as `anyOf`");
      if (node.anyOf === undefined) node.anyOf = node.oneOf;
      else addCondition(node, { anyOf: node.oneOf });
      delete node.oneOf;
    }
    const unevaluated = UNEVALUATED.find((keyword) => node[keyword] !== undefined);
    if (unevaluated) this.#report("unevaluated", pointer, `has \`${unevaluated}\``);
    return node;
  }

  #linkReferences(source: JsonObject, node: JsonObject, pointer: string, context: Context): void {
    for (const keyword of REFERENCES) {
      const ref = node[keyword];
      if (typeof ref !== "string") continue;
      const { refs } = context;
      const scope = ignoresRefSiblings(refs.dialect) ? new Map() : context.scope();
      const target =
        keyword === "$ref" ? resolveRef(refs, source, ref) : resolveDynamic(refs, source, ref, scope);
      if (!target || keyword !== "$ref") delete node[keyword];
      if (!target) {
        addOrigin(node, { dangling: ref });
        const predicate = `has a \`${keyword}\` to \`${ref}\`, which is not in this schema`;
        this.#report("dangling-ref", pointer, predicate);
        continue;
      }
      const referrer = keyword === "$ref" || node.$ref === undefined ? node : {};
      if (referrer !== node) addCondition(node, referrer);
      link(referrer, this.#define(target, scope, pointer));
      this.#refPointers.set(referrer, pointer);
      this.#unshareable++;
    }
  }

  #define({ schema, pointer, refs }: Resolved, outerScope: Scope, refPointer: string): Definition {
    const scope = isObject(schema) ? enterResource(refs, schema, outerScope) : outerScope;
    const entries = this.#definitions.get(schema) ?? [];
    const known = entries.find((entry) => sameScope(entry.scope, scope));
    if (known) return known.definition;
    const name = splitPointer(pointer).at(-1) ?? "root";
    const definition: Definition = { name, pointer, schema, inMetaSchema: refs !== this.#refs };
    if (entries.length === MAX_SCOPES_PER_DEFINITION) {
      const predicate = "is reached through too many combinations of dynamic anchors";
      return { ...definition, schema: this.#unread(refPointer, predicate) };
    }
    this.#definitions.set(schema, [...entries, { scope, definition }]);
    this.#pending.push(() => {
      // The root has been read already.
      if (definition.schema !== schema) return;
      definition.schema = this.#read(schema, { refs, scope: () => scope, start: pointer, steps: [] });
    });
    return definition;
  }

  #report(kind: SchemaProblem["kind"], pointer: string, predicate: string): void {
    this.#unshareable++;
    if (!this.#problems.has(kind + pointer)) this.#problems.set(kind + pointer, { kind, pointer, predicate });
  }
}

/** Deep-copies a keyword's value. Most values are lists of names, which are copied without JSON text. */
function copyOf(value: Json): Json {
  return Array.isArray(value) && value.every((item) => typeof item === "string") ? [...value] : toJson(value);
}
