import { deriveResults } from "./compute/derive.ts";
import { restoreLostFocus } from "./layout/restore-focus.ts";
import { IS_SERVED, loadServedCase, watchServedFile } from "./state/served.ts";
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
void startUp(IS_SERVED ? loadServedCase : undefined).finally(() => {
  if (IS_SERVED) watchServedFile();
  createRoot(document.getElementById("root") as HTMLElement).render(
    <ErrorBoundary>
      <App />
    </ErrorBoundary>,
  );
});
