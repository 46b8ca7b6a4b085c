import { attempt } from "../../engine/errors.ts";
import { definitionOf, isAnyZod, shapeOf, typeOf } from "../../engine/hosts/observed/zod-internals.ts";
import { code } from "../../engine/text.ts";

/** The import or undeclared name that a stub replaces. */
export interface StubOrigin {
  name: string;
  /** The module that it is imported from. Absent for a name that the code never declares. */
  from?: string;
}

/** A stub converts to text of this form, so that it can still be found inside a string. */
const STUB_TEXT = /‹([^‹›]+?)(?: from ([^‹›]+))?›/;

const stubs = new WeakMap<object, StubOrigin>();

export function stubText({ name, from }: StubOrigin): string {
  return from ? `‹${name} from ${from}›` : `‹${name}›`;
}

/** The origin of a stub, or of the stub whose text is in a string. */
export function stubOriginOf(value: unknown): StubOrigin | undefined {
  if (typeof value === "function") return stubs.get(value);
  const [, name, from] = (typeof value === "string" && STUB_TEXT.exec(value)) || [];
  return name ? { name, from } : undefined;
}

export function describeStub({ name, from }: StubOrigin): string {
  if (!from) return `${code(name)}, which the pasted code does not define`;
  return `${name === "default" ? "the default export" : code(name)} from ${code(from)}, which is not loaded here`;
}

/** What stubs need from the current run of pasted code. */
export interface StubContext {
  /** Called on each use, with the arguments if it is a call. */
  onUse(origin: StubOrigin, args: unknown[]): void;
  /** The server for code that creates none. Tools that are registered with a stub go to it. */
  defaultServer(): object;
}

const REGISTER_METHODS = ["registerTool", "tool"];

/** A value that can be read, called, constructed, extended and awaited, and does nothing. */
export function stub(origin: StubOrigin, context: StubContext): unknown {
  const text = stubText(origin);
  const use = <Value>(value: Value, args: unknown[] = []): Value => {
    context.onUse(origin, args);
    return value;
  };
  // A bound function can be constructed, and has no own property that a proxy must report.
  const target = Object.bind(null);
  const proxy: object = new Proxy(target, {
    get(_target, key) {
      if (key === "then") return undefined;
      if (key === Symbol.toPrimitive || key === "toJSON" || key === "toString") return () => use(text);
      if (key === Symbol.iterator) return () => use([proxy].values());
      if (typeof key === "symbol") return undefined;
      if (!REGISTER_METHODS.includes(key)) return use(proxy);
      const server = context.defaultServer();
      return Reflect.get(server, key)?.bind(server);
    },
    // An object that inherits from it keeps its own members.
    set: (_target, key, value, receiver) => receiver === proxy || Reflect.set({}, key, value, receiver),
    apply: (_target, _this, args) => use(proxy, args),
    construct: (_target, args, child) => use(child === proxy ? proxy : Object.create(child.prototype), args),
    // Spreading a stub copies its text as a key, so that it can still be found.
    ownKeys: () => use([text]),
    getOwnPropertyDescriptor: (_target, key) =>
      key === text ? { value: proxy, enumerable: true, configurable: true } : undefined,
  });
  stubs.set(proxy, origin);
  return proxy;
}

/** Creates a module that exports the members of `real`, and a stub for any other name. */
export function moduleWith(real: object, from: string, context: StubContext): object {
  return new Proxy(
    { ...real, __esModule: true },
    {
      get(target, name) {
        if (typeof name === "symbol" || name === "then" || name in target) return Reflect.get(target, name);
        context.onUse({ name, from }, []);
        return stub({ name, from }, context);
      },
    },
  );
}

/** Members with text for people, which do not affect validation. In a shape, these are ordinary parameter names. */
const TEXT_MEMBERS = new Set(["description", "title", "message", "error", "errorMap"]);

/** A `z.lazy()` may create new schemas forever. */
const MAX_VALUES = 20_000;

/** Finds a stub anywhere in a zod schema, a raw shape or a JSON Schema. */
export function findStub(root: unknown): StubOrigin | "computed" | undefined {
  const seen = new Set<unknown>([root]);
  for (const value of seen) {
    // Arithmetic on a stub gives NaN.
    if (Number.isNaN(value)) return "computed";
    const origin = stubOriginOf(value);
    if (origin) return origin;
    if (typeof value !== "object" || value === null || seen.size > MAX_VALUES) continue;
    for (const member of membersOf(value, value === root)) seen.add(member);
  }
  return undefined;
}

function membersOf(value: object, isShape: boolean): unknown[] {
  if (value instanceof RegExp) return [value.source.replaceAll("\\/", "/")];
  if (!isAnyZod(value)) {
    const entries = Object.entries(value);
    return entries.flatMap(([key, member]) =>
      !isShape && TEXT_MEMBERS.has(key) && typeof member !== "object" ? [] : [key, member],
    );
  }
  const { shape: _shape, getter, ...definition } = definitionOf(value);
  const { defaultValue } = definition as { defaultValue?: unknown };
  return [
    definition,
    // The getter of a `z.lazy()` throws if its schema is not declared yet.
    getter && attempt(getter),
    // zod 3 keeps a default behind a function.
    typeof defaultValue === "function" && !stubOriginOf(defaultValue) ? defaultValue() : undefined,
    ...(typeOf(value) === "object" ? Object.entries(shapeOf(value)).flat() : []),
  ];
}
