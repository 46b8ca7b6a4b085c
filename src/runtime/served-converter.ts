import { Lru } from "../engine/cache/lru.ts";
import type { Converter } from "../engine/hosts/converters/types.ts";
import { observedConverter } from "../engine/hosts/observed/converter.ts";
import type { ToolInside } from "../engine/hosts/observed/types.ts";
import { servedTools, servedValidators } from "./served-server.ts";

const known = new Lru<string, Promise<ToolInside[]>>(1);

/** The server behind the page as a converter. `key` changes with its code. */
export async function servedConverter(key: string, isWhole = false): Promise<Converter> {
  return observedConverter(await known.getOrCreate(key, servedTools), servedValidators, { apart: !isWhole });
}
