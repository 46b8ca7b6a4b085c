import { deriveResults } from "./compute/derive.ts";
import { keepFocus } from "./layout/keep-focus.ts";
import { followServedFile, IS_SERVED, servedOpening } from "./state/served.ts";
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
keepFocus();
void startUp(IS_SERVED ? servedOpening : undefined).finally(() => {
  if (IS_SERVED) followServedFile();
  createRoot(document.getElementById("root") as HTMLElement).render(
    <ErrorBoundary>
      <App />
    </ErrorBoundary>,
  );
});
