import { hashText } from "../../engine/text.ts";
import { fetchStatus } from "../../runtime/inside-client.ts";
import { dismiss, notify } from "../state/notices.ts";
import { currentResults, resultStore } from "./results.ts";
import { readCatalogText } from "./workers.ts";

/** Loads what `--inside` observed of the running server that published `catalog`. */
export async function observeServed(catalog: string): Promise<void> {
  const [{ id, tools, failure }, read] = await Promise.all([fetchStatus(), readCatalogText(catalog)]);
  if (failure) notify({ topic: "server", tone: "error", message: failure });
  else dismiss("server");
  const key = hashText(id + catalog);
  if (!read.ok || key === currentResults().served?.key) return;
  const toolKeys = new Set(read.value.tools.map((tool) => tool.key));
  resultStore.setState({ served: tools && { key, tools, toolKeys } });
}
