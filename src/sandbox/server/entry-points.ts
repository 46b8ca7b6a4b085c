import { wordsOf } from "../compile.ts";
import { SERVER_CODE } from "../recognize.ts";

export type Callable = (...args: unknown[]) => unknown;

/** A function's source text. `String()` would not do, since a class may inherit `toString` from a stub. */
export const sourceOf = (value: Callable): string => Function.prototype.toString.call(value);

/**
 * For code that registers no tool at its top level: the functions that may do so, in groups to try in order. First
 * come functions that no other function calls, then their helpers, then callbacks such as route handlers.
 */
export function entryPointGroups(declared: Map<string, Callable>, callbacks: Callable[]): Callable[][] {
  const registers = (value: Callable): boolean => SERVER_CODE.test(sourceOf(value));
  const entries = new Map([...declared].filter(([, value]) => registers(value)));
  const helpers = new Set<Callable>();
  for (const [name, callee] of entries) {
    for (const [callerName, caller] of declared) {
      if (caller === callee || name === "default" || !wordsOf(sourceOf(caller)).includes(name)) continue;
      entries.set(callerName, caller);
      helpers.add(callee);
    }
  }
  const outermost = new Set([...entries.values()].filter((value) => !helpers.has(value)));
  return [[...outermost], ...[...helpers].reverse().map((helper) => [helper]), callbacks.filter(registers)];
}

/** Calls a function, or constructs a class and calls its methods that register tools. `argumentFor` fills each parameter. */
export async function callEntryPoint(
  entry: Callable,
  argumentFor: (name: string) => unknown,
  hasRegistered: () => boolean,
): Promise<void> {
  const source = sourceOf(entry);
  if (!/^class\b/.test(source)) return void (await entry(...argumentsOf(source, argumentFor)));
  const [parameters = "()"] = /(?<=\bconstructor\s*)\([^)]*\)/.exec(source) ?? [];
  const instance: object = Reflect.construct(entry, argumentsOf(parameters, argumentFor));
  if (hasRegistered()) return;
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(entry.prototype))) {
    if (name !== "constructor" && SERVER_CODE.test(String(value)))
      await value.apply(instance, argumentsOf(String(value), argumentFor));
  }
}

/** Builds arguments for the function in `source`, by parameter name. A parameter with a default gets undefined. */
function argumentsOf(source: string, argumentFor: (name: string) => unknown): unknown[] {
  const [, lone, list = ""] = /^(?:async\s+)?([\w$]+)\s*=>|\(([^)]*)\)/.exec(source) ?? [];
  const parameters = (lone ?? list).match(/(?:\{[^}]*\}|[^,])+/g) ?? [];
  return parameters.map((parameter) => {
    if (parameter.replace(/\{[^}]*\}/, "").includes("=")) return undefined;
    if (!parameter.includes("{")) return argumentFor(parameter.trim());
    const members = parameter.match(/(?<=[{,]\s*)[\w$]+(?=\s*[,:}])/g) ?? [];
    return Object.fromEntries(members.map((name) => [name, argumentFor(name)]));
  });
}
