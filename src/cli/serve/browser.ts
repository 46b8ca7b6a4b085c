import { spawn } from "node:child_process";

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer.exe" };

export function openBrowser(url: string): void {
  spawn(OPENERS[process.platform] ?? "xdg-open", [url], { detached: true, stdio: "ignore" })
    // Without a browser, the printed address is enough.
    .on("error", () => {})
    .unref();
}
