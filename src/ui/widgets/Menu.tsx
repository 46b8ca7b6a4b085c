import { ChevronDown } from "lucide-react";
import { type ComponentType, type ReactNode, useEffect, useState } from "react";
import { useResults } from "../compute/results.ts";
import { notify } from "../state/notices.ts";
import type { MenuSection, PopupProps } from "./MenuPopup.tsx";

export type { MenuItem, MenuSection } from "./MenuPopup.tsx";

export interface MenuProps {
  label: string;
  icon?: ReactNode;
  primary?: boolean;
  /** Returns the menu's content. Called when the menu opens. */
  sections(): MenuSection[];
  onOpen?(): unknown;
}

/** A menu button. The popup's code loads after the first verdict; a press before that is remembered. */
export function Menu({ label, icon, primary, sections, onOpen }: MenuProps): ReactNode {
  const { hasFirstVerdict } = useResults("hasFirstVerdict");
  const [pressed, setPressed] = useState(false);
  const [loaded, setLoaded] = useState<{ MenuPopup: ComponentType<PopupProps> }>();
  useEffect(() => {
    const message = "The menu could not be loaded. Go online, and reload the page.";
    const fail = (): void => notify({ topic: "menu", tone: "error", message });
    if (hasFirstVerdict || pressed) import("./MenuPopup.tsx").then(setLoaded, () => pressed && fail());
  }, [hasFirstVerdict, pressed]);

  const trigger = (
    <button
      type="button"
      className={primary ? "button primary" : "button"}
      aria-haspopup="menu"
      onClick={() => setPressed(true)}
    >
      {icon}
      {label}
      <ChevronDown aria-hidden />
    </button>
  );
  return loaded ? (
    <loaded.MenuPopup trigger={trigger} startOpen={pressed} sections={sections} onOpen={onOpen} />
  ) : (
    trigger
  );
}
