import { memoize } from "../cache/memoize.ts";
import { attempt } from "../errors.ts";
import { joinPointer, type Path, valueAt } from "../json/pointer.ts";
import { isObject, type JsonObject } from "../json/value.ts";
import { type Dialect, dialectOf, ignoresRefSiblings } from "./dialect.ts";
import { isDefinedIn, REFERENCES } from "./keywords.ts";
import { forEachSubschema, isSchema, type Schema } from "./walk.ts";

export interface Located {
  schema: Schema;
  pointer: string;
}

/** A `$ref`, `$dynamicRef` or `$recursiveRef`, as it was written. */
export interface Reference {
  /** The subschema that has the keyword. */
  node: JsonObject;
  pointer: string;
  ref: string;
}

/** The base URI of a schema that has no `$id`. Nothing is ever fetched. */
const DEFAULT_BASE = "wiretype://schema/root";

/** Resolves the local `$ref`s of one root schema: pointers, anchors and embedded `$id`s. */
export class RefResolver {
  readonly root: Schema;
  readonly dialect: Dialect;
  readonly #named = new Map<string, Located>();
  readonly #bases = new Map<JsonObject, string>();
  readonly #targets = new Map<string, Located | undefined>();
  readonly #dynamicAnchors = new Set<string>();
  readonly #references: Reference[] = [];

  constructor(root: Schema, fallbackDialect?: Dialect) {
    this.root = root;
    this.dialect = dialectOf(root, fallbackDialect);
  }

  /** The target of `node.$ref`, or undefined when there is none, or it dangles or is remote. */
  resolve(node: JsonObject, ref = node.$ref): Located | undefined {
    if (typeof ref !== "string") return undefined;
    const base = this.baseOf(node);
    const key = base === DEFAULT_BASE ? ref : `${base}\n${ref}`;
    if (!this.#targets.has(key)) this.#targets.set(key, this.#find(ref, base));
    return this.#targets.get(key);
  }

  #find(ref: string, base: string): Located | undefined {
    const target = splitUri(ref, base);
    if (!target) return undefined;
    if (target.fragment !== "" && !target.fragment.startsWith("/")) {
      return this.#named.get(`${target.address}#${target.fragment}`);
    }
    const resource = this.#named.get(target.address);
    const schema = resource && valueAt(resource.schema, target.fragment);
    return resource && isSchema(schema) ? { schema, pointer: resource.pointer + target.fragment } : undefined;
  }

  /** The URI against which a subschema's `$ref` is read. */
  baseOf(node: JsonObject): string {
    this.#indexOnce();
    return this.#bases.get(node) ?? DEFAULT_BASE;
  }

  /** The names of all dynamic anchors. `$recursiveAnchor` counts as one with an empty name. */
  get dynamicAnchors(): ReadonlySet<string> {
    this.#indexOnce();
    return this.#dynamicAnchors;
  }

  /** The references that have no target. */
  dangling(): Reference[] {
    return this.references.filter(({ node, ref }) => !this.resolve(node, ref));
  }

  /** Every reference, also those in unused definitions. */
  get references(): readonly Reference[] {
    this.#indexOnce();
    return this.#references;
  }

  #indexOnce(): void {
    if (this.#named.size > 0) return;
    this.#named.set(DEFAULT_BASE, { schema: this.root, pointer: "" });
    this.#index(this.root, [], DEFAULT_BASE);
  }

  #index(schema: Schema, steps: Path[], outerBase: string): void {
    if (!isObject(schema)) return;
    const base = hasAddressKeyword(schema)
      ? this.#register(schema, joinPointer("", ...steps.flat()), outerBase)
      : outerBase;
    if (base !== DEFAULT_BASE) this.#bases.set(schema, base);
    forEachSubschema(schema, (child, step) => {
      steps.push(step);
      this.#index(child, steps, base);
      steps.pop();
    });
  }

  /** Records a subschema's ids, anchors and references. Returns its base URI. */
  #register(schema: JsonObject, pointer: string, outerBase: string): string {
    const id = this.dialect === "draft-04" ? schema.id : schema.$id;
    const idCounts = typeof id === "string" && !("$ref" in schema && ignoresRefSiblings(this.dialect));
    const uri = idCounts ? splitUri(id, outerBase) : undefined;
    const base = uri?.address ?? outerBase;
    if (base !== outerBase) this.#named.set(base, { schema, pointer });
    for (const anchor of [uri?.fragment, schema.$anchor, schema.$dynamicAnchor]) {
      if (typeof anchor === "string" && anchor !== "")
        this.#named.set(`${base}#${anchor}`, { schema, pointer });
    }
    for (const keyword of REFERENCES) {
      const ref = schema[keyword];
      if (typeof ref !== "string" || !isDefinedIn(this.dialect, keyword)) continue;
      this.#references.push({ node: schema, pointer, ref });
    }
    if (typeof schema.$dynamicAnchor === "string") this.#dynamicAnchors.add(schema.$dynamicAnchor);
    if (schema.$recursiveAnchor === true) this.#dynamicAnchors.add("");
    return base;
  }
}

/** The cached resolver of a schema. The schema must not be changed afterwards. */
export const refsOf = memoize((root: JsonObject) => new RefResolver(root));

function hasAddressKeyword(schema: JsonObject): boolean {
  for (const keyword in schema) if (keyword[0] === "$" || keyword === "id") return true;
  return false;
}

function splitUri(reference: string, base: string): { address: string; fragment: string } | undefined {
  const hash = reference.indexOf("#");
  const address = hash < 0 ? reference : reference.slice(0, hash);
  const fragment = decodeFragment(hash < 0 ? "" : reference.slice(hash + 1));
  if (address === "") return { address: base, fragment };
  return URL.canParse(address, base) ? { address: new URL(address, base).href, fragment } : undefined;
}

function decodeFragment(fragment: string): string {
  // Generators often leave a "%" in a definition's name unescaped.
  return attempt(() => decodeURIComponent(fragment)) ?? fragment;
}
