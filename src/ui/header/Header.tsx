import { Braces, Moon, Scale, Sun } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { ShareMenu } from "../share/ShareMenu.tsx";
import { navigate } from "../state/history.ts";
import { openExample } from "../state/open-case.ts";
import { themeStore, toggleTheme } from "../state/theme.ts";
import { EXAMPLES } from "../story/examples.ts";
import { Button, IconButton } from "../widgets/buttons.tsx";
import { Menu, type MenuSection } from "../widgets/Menu.tsx";
import { OpenMenu } from "./OpenMenu.tsx";
import { Route } from "./Route.tsx";

function exampleSections(): MenuSection[] {
  const items = EXAMPLES.map((example) => ({
    label: example.title,
    detail: example.detail,
    run: () => void openExample(example),
  }));
  return [{ items }];
}

export function Header(): ReactNode {
  const theme = useStore(themeStore);
  const themeLabel = `Switch to the ${theme === "dark" ? "light" : "dark"} theme`;
  return (
    <header className="header">
      <h1 className="brand">
        <img src="./icon.svg" alt="" width={26} height={26} />
        Wiretype
      </h1>
      <div className="header-inputs">
        <OpenMenu />
        <Menu label="Examples" sections={exampleSections} />
        <Button
          large
          icon={Braces}
          label="Own code"
          data-testid="own-code"
          onClick={() => navigate({ view: "own" })}
        />
      </div>
      <Route />
      <div className="header-outputs">
        <a
          className="icon-button"
          href="./licenses.txt"
          target="_blank"
          rel="noopener"
          aria-label="Third-party licences"
          title="Third-party licences"
        >
          <Scale aria-hidden />
        </a>
        <IconButton
          icon={theme === "dark" ? Sun : Moon}
          label={themeLabel}
          title={themeLabel}
          onClick={toggleTheme}
        />
        <ShareMenu />
      </div>
    </header>
  );
}
