import type { Case } from "../../case/case.ts";
import { storeCase } from "../../case/stored.ts";
import { runningVersions } from "../../case/versions.ts";
import { scriptText } from "../../engine/catalog/syntax/script-text.ts";

function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function downloadCatalog({ catalog, catalogName }: Pick<Case, "catalog" | "catalogName">): void {
  const extension = scriptText(catalog) ? "ts" : /^\s*([{[]|\/[/*])/.test(catalog) ? "json" : "yaml";
  download(
    /\.(json[c5l]?|ya?ml|[cm]?[jt]s|txt)$/i.test(catalogName) ? catalogName : `catalog.${extension}`,
    catalog,
  );
}

/** Downloads a case file: the same content as a link, with no limit on its length. */
export function downloadCase(state: Case): void {
  download("wiretype-case.json", storeCase(state, runningVersions(state)));
}
