import { code } from "../../engine/text.ts";

/** What a stand-in takes the place of. */
export interface Missing {
  name: string;
  /** The module that it is imported from. Absent for a name that the code never declares. */
  from?: string;
}

/** A stand-in turns into this wherever text is made of it, so that it can still be found there. */
const MARKED = /‹([^‹›]+?)(?: from ([^‹›]+))?›/;

const standIns = new WeakMap<object, Missing>();

export function textFor({ name, from }: Missing): string {
  return from ? `‹${name} from ${from}›` : `‹${name}›`;
}

/** What a value stands in for, or a text has a stand-in for. */
export function missingIn(value: unknown): Missing | undefined {
  if (typeof value === "function") return standIns.get(value);
  const [, name, from] = (typeof value === "string" && MARKED.exec(value)) || [];
  return name ? { name, from } : undefined;
}

export function describeMissing({ name, from }: Missing): string {
  if (!from) return `${code(name)}, which the pasted code does not define`;
  return `${name === "default" ? "the default export" : code(name)} from ${code(from)}, which is not loaded here`;
}

/** The run that stand-ins belong to. */
export interface Onlooker {
  /** Told of each use, with the arguments if it is a call. */
  onUse(missing: Missing, args: unknown[]): void;
  /** The server for code that makes none. Tools that are registered with a stand-in go to it. */
  givenServer(): object;
}

const REGISTERING = ["registerTool", "tool"];

/** A value that can be read, called, constructed, extended and awaited, and does nothing. */
export function standIn(missing: Missing, onlooker: Onlooker): unknown {
  const text = textFor(missing);
  const use = <Value>(value: Value, args: unknown[] = []): Value => {
    onlooker.onUse(missing, args);
    return value;
  };
  // Bound, since that can be constructed and has no member that a proxy must report.
  const target = Object.bind(null);
  const proxy: object = new Proxy(target, {
    get(_target, key) {
      if (key === "then") return undefined;
      if (key === Symbol.toPrimitive || key === "toJSON" || key === "toString") return () => use(text);
      if (key === Symbol.iterator) return () => use([proxy].values());
      if (typeof key === "symbol") return undefined;
      if (!REGISTERING.includes(key)) return use(proxy);
      const server = onlooker.givenServer();
      return Reflect.get(server, key)?.bind(server);
    },
    // An object that inherits from it keeps its own members.
    set: (_target, key, value, receiver) => receiver === proxy || Reflect.set({}, key, value, receiver),
    apply: (_target, _this, args) => use(proxy, args),
    construct: (_target, args, child) => use(child === proxy ? proxy : Object.create(child.prototype), args),
    // Spreading it leaves a trace.
    ownKeys: () => use([text]),
    getOwnPropertyDescriptor: (_target, key) =>
      key === text ? { value: proxy, enumerable: true, configurable: true } : undefined,
  });
  standIns.set(proxy, missing);
  return proxy;
}

/** A module with the members that are `real`, and a stand-in for any other. */
export function moduleWith(real: object, from: string, onlooker: Onlooker): object {
  return new Proxy(
    { ...real, __esModule: true },
    {
      get(target, name) {
        if (typeof name === "symbol" || name === "then" || name in target) return Reflect.get(target, name);
        onlooker.onUse({ name, from }, []);
        return standIn({ name, from }, onlooker);
      },
    },
  );
}
