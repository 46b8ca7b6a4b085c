import { Lru } from "../cache/lru.ts";
import { joinPointer, splitPointer } from "../json/pointer.ts";
import { isObject, type JsonObject, setOwn, toJson } from "../json/value.ts";
import { ToZodError } from "../to-zod/error.ts";
import type { ToZodOptions, ToZodWarning } from "../to-zod/options.ts";
import { checkCycles } from "./cycles.ts";
import { ignoresRefSiblings } from "./dialect.ts";
import {
  enterResource,
  type Place,
  resolve,
  resolveDynamic,
  type Scope,
  sameScope,
} from "./dynamic-scope.ts";
import { measureInlined, TOO_DEEP } from "./inlined.ts";
import { UNEVALUATED } from "./keywords.ts";
import { liveKeywords, modernize } from "./modernize.ts";
import { addCondition, type Definition, link } from "./normal-form.ts";
import { compilePattern } from "./pattern.ts";
import { RefResolver } from "./refs.ts";
import { mapSubschemas, type Schema } from "./walk.ts";

/** No catalog may be deeper, and the call stack would not hold much more. */
const MAX_DEPTH = 200;
const MAX_SCOPES_PER_DEFINITION = 64;

/**
 * Real catalogs repeat the same subschemas thousands of times. Equal text gives the same node here,
 * and the later stages remember their work by node, so this one cache bounds them all.
 */
const shared = new Lru<string, JsonObject>(2000);
const MAX_SHARED_LENGTH = 16_000;
/** Each level spells out all below it, so looking up deep levels would take quadratic time. */
const MAX_SHARED_DEPTH = 12;

interface Context {
  refs: RefResolver;
  /** Worked out on demand: most schemas have no reference that needs it. */
  scope: () => Scope;
  depth: number;
}

/** Brings a source schema into the normal form. Every fault and warning comes from this stage. */
export function readSchema(source: Schema, options: ToZodOptions): Schema {
  return new Reader(options).readRoot(source);
}

class Reader {
  readonly #options: ToZodOptions;
  readonly #definitions = new Map<Schema, { scope: Scope; definition: Definition }[]>();
  readonly #pending: (() => void)[] = [];
  readonly #refPointers = new Map<JsonObject, string>();
  readonly #warned = new Set<string>();
  /** Counts references and warnings. A subschema with either depends on its place, and is not shared. */
  #placeBound = 0;

  constructor(options: ToZodOptions) {
    this.#options = options;
  }

  readRoot(source: Schema): Schema {
    const refs = new RefResolver(source, this.#options.dialect);
    const scope = (): Scope => (isObject(source) ? enterResource(refs, source, new Map()) : new Map());
    const root = this.#read(source, "", { refs, scope, depth: 0 });
    const known = this.#definitions.get(source)?.find((entry) => sameScope(entry.scope, scope()));
    if (known) known.definition.schema = root;
    // A queue, not recursion: a chain of definitions can be longer than the call stack.
    for (const readDefinition of this.#pending) readDefinition();
    const tooDeepAt = this.#definitions.size > 0 ? measureInlined(refs).tooDeepAt : undefined;
    if (tooDeepAt !== undefined) throw new ToZodError(tooDeepAt, TOO_DEEP);
    checkCycles(this.#refPointers);
    return root;
  }

  #read(schema: Schema, pointer: string, context: Context): Schema {
    if (!isObject(schema)) return schema;
    if (context.depth > MAX_DEPTH) throw new ToZodError(pointer, `is nested over ${MAX_DEPTH} levels deep`);
    const key = this.#keyOf(schema, context);
    const known = key === undefined ? undefined : shared.get(key);
    if (known) return known;
    const before = this.#placeBound;
    const node = this.#readNode(schema, pointer, context);
    if (key !== undefined && this.#placeBound === before) shared.set(key, node);
    return node;
  }

  #keyOf(schema: JsonObject, { refs, depth }: Context): string | undefined {
    if (depth === 0 || depth > MAX_SHARED_DEPTH) return undefined;
    try {
      const text = JSON.stringify(schema);
      if (text.length > MAX_SHARED_LENGTH) return undefined;
      return `${refs.dialect}${this.#options.oneOf === "any" ? "~" : ""}${text}`;
    } catch {
      // Circular or far too deep: the depth limit will name the place.
      return undefined;
    }
  }

  #readNode(source: JsonObject, pointer: string, outer: Context): JsonObject {
    const { refs } = outer;
    const scope = source.$id === undefined ? outer.scope : () => enterResource(refs, source, outer.scope());
    const context = { refs, scope, depth: outer.depth + 1 };
    const live = liveKeywords(source, refs.dialect);
    const node = mapSubschemas(live, (child, path) =>
      this.#read(child, joinPointer(pointer, ...path), context),
    );
    for (const keyword of Object.keys(node)) {
      const value = node[keyword];
      // The node outlives the call, so it must not hold data that the caller may change.
      if (typeof value === "object" && value === live[keyword]) setOwn(node, keyword, toJson(value));
    }
    modernize(node);
    checkPatterns(node, pointer);
    this.#linkReferences(source, node, pointer, context);
    if (this.#options.oneOf === "any" && Array.isArray(node.oneOf)) {
      this.#warn("one-of", pointer, "`oneOf` is read as `anyOf`, so a value may match several branches.");
      if (node.anyOf === undefined) node.anyOf = node.oneOf;
      else addCondition(node, { anyOf: node.oneOf });
      delete node.oneOf;
    }
    const unevaluated = UNEVALUATED.find((keyword) => node[keyword] !== undefined);
    if (unevaluated) {
      const message = `zod cannot express \`${unevaluated}\`, so the reference validator checks this subschema.`;
      this.#warn("reference-validator", pointer, message);
    }
    return node;
  }

  #linkReferences(source: JsonObject, node: JsonObject, pointer: string, context: Context): void {
    for (const keyword of ["$ref", "$dynamicRef", "$recursiveRef"]) {
      const ref = node[keyword];
      if (typeof ref !== "string") continue;
      const { refs } = context;
      const scope = ignoresRefSiblings(refs.dialect) ? new Map() : context.scope();
      const place =
        keyword === "$ref" ? resolve(refs, source, ref) : resolveDynamic(refs, source, ref, scope);
      if (!place || keyword !== "$ref") delete node[keyword];
      if (!place) {
        this.#dangle(keyword, ref, pointer);
        continue;
      }
      const holder = keyword === "$ref" || node.$ref === undefined ? node : {};
      if (holder !== node) addCondition(node, holder);
      link(holder, this.#define(place, scope, pointer));
      this.#refPointers.set(holder, pointer);
      this.#placeBound++;
    }
  }

  #dangle(keyword: string, ref: string, pointer: string): void {
    if (this.#options.danglingRefs !== "any") {
      const way = 'set dangling references to `any` to read it as "anything"';
      throw new ToZodError(
        pointer,
        `has a \`${keyword}\` to \`${ref}\`, which is not in this schema; ${way}`,
      );
    }
    const message = `The \`${keyword}\` to \`${ref}\` leads nowhere, and is read as "anything".`;
    this.#warn("dangling-ref", pointer, message);
  }

  #define({ schema, pointer, refs }: Place, outerScope: Scope, refPointer: string): Definition {
    const scope = isObject(schema) ? enterResource(refs, schema, outerScope) : outerScope;
    const entries = this.#definitions.get(schema) ?? [];
    const known = entries.find((entry) => sameScope(entry.scope, scope));
    if (known) return known.definition;
    if (entries.length === MAX_SCOPES_PER_DEFINITION) {
      throw new ToZodError(refPointer, "is reached through too many combinations of dynamic anchors");
    }
    const definition: Definition = { name: splitPointer(pointer).at(-1) ?? "root", pointer, schema };
    this.#definitions.set(schema, [...entries, { scope, definition }]);
    this.#pending.push(() => {
      // The root has been read already.
      if (definition.schema !== schema) return;
      definition.schema = this.#read(schema, pointer, { refs, scope: () => scope, depth: 1 });
    });
    return definition;
  }

  #warn(kind: ToZodWarning["kind"], pointer: string, message: string): void {
    this.#placeBound++;
    // A subschema that a `$ref` points into is read twice.
    if (this.#warned.has(kind + pointer)) return;
    this.#warned.add(kind + pointer);
    this.#options.onWarning?.({ kind, pointer, message });
  }
}

function checkPatterns({ pattern, patternProperties }: JsonObject, pointer: string): void {
  if (typeof pattern === "string" && !compilePattern(pattern)) {
    throw new ToZodError(pointer, `has the \`pattern\` \`${pattern}\`, which is not a regular expression`);
  }
  for (const key of isObject(patternProperties) ? Object.keys(patternProperties) : []) {
    if (compilePattern(key)) continue;
    throw new ToZodError(
      pointer,
      `has \`${key}\` in \`patternProperties\`, which is not a regular expression`,
    );
  }
}
