/** A converter that cannot be loaded into a worker, such as a running server, is lent to it by the engine's owner. */
import type { Tool } from "../engine/catalog/types.ts";
import { messageOf } from "../engine/errors.ts";
import type { Converter, ConvertOptions, HostedTool } from "../engine/hosts/converters/types.ts";
import type { Ask } from "./rpc.ts";

type Hosting = { handle: number; data: object; methods: string[] } | { failure: string; pointer: unknown };

export interface LenderApi {
  host(params: { tool: Tool; options: ConvertOptions }): Promise<Hosting>;
  invoke(params: { handle: number; method: string; args: unknown[] }): Promise<unknown>;
}

/** The owner's end. A hosted tool's members must be its own, and take and give plain JSON. */
export function lendConverter(converter: Converter): LenderApi {
  const hostedTools: Record<string, (...args: unknown[]) => unknown>[] = [];
  return {
    async host({ tool, options }) {
      try {
        const hosted = await converter.host(tool, options);
        const members = Object.entries(hosted);
        return {
          handle: hostedTools.push(hosted as never) - 1,
          data: Object.fromEntries(members.filter(([, value]) => typeof value !== "function")),
          methods: members.flatMap(([name, value]) => (typeof value === "function" ? [name] : [])),
        };
      } catch (error) {
        return { failure: messageOf(error), pointer: (error as { pointer?: unknown } | null)?.pointer };
      }
    },
    invoke: async ({ handle, method, args }) => hostedTools[handle]?.[method]?.(...args),
  };
}

/** The worker's end. */
export function borrowConverter(id: string, ask: Ask<LenderApi>): Converter {
  return {
    id,
    async host(tool, options) {
      const hosting = await ask("host", { tool, options });
      if ("failure" in hosting) throw Object.assign(new Error(hosting.failure), { pointer: hosting.pointer });
      const { handle, data, methods } = hosting;
      const forward =
        (method: string) =>
        (...args: unknown[]) =>
          ask("invoke", { handle, method, args });
      return {
        ...data,
        ...Object.fromEntries(methods.map((name) => [name, forward(name)])),
      } as unknown as HostedTool;
    },
  };
}
