import { hashText } from "../../engine/text.ts";
import { fetchServerTools } from "../../runtime/inside-client.ts";
import { readCatalogText } from "./reading.ts";
import { currentResults, resultStore } from "./results.ts";

/** Loads what `--inside` observed of the running server that published `catalog`. */
export async function observeServed(catalog: string): Promise<void> {
  const [tools, read] = await Promise.all([fetchServerTools(), readCatalogText(catalog)]);
  const key = hashText(catalog + JSON.stringify(tools));
  if (!read.ok || key === currentResults().served?.key) return;
  resultStore.setState({
    served: { key, tools, toolKeys: new Set(read.value.tools.map((tool) => tool.key)) },
  });
}
