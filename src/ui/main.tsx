import { deriveResults } from "./compute/derive.ts";
import { restoreLostFocus } from "./layout/restore-focus.ts";
import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import "./styles/index.css";
import { createRoot } from "react-dom/client";
import { App } from "./App.tsx";
import { foreground } from "./compute/workers.ts";
import { ErrorBoundary } from "./layout/ErrorBoundary.tsx";
import { startUp } from "./state/startup.ts";

foreground.start();
deriveResults();
restoreLostFocus();
// The CLI adds this tag when it serves the page with a catalog.
const served = document.querySelector('meta[name="wiretype-session"]') && import("./compute/served.ts");
void startUp(served && (async () => (await served).loadServedCase())).finally(() => {
  void served?.then(({ watchServedFile }) => watchServedFile());
  createRoot(document.getElementById("root") as HTMLElement).render(
    <ErrorBoundary>
      <App />
    </ErrorBoundary>,
  );
});
