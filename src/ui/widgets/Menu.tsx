import { ChevronDown } from "lucide-react";
import { type ComponentType, type ReactNode, useEffect, useState } from "react";
import { useWorkspace } from "../state/workspace.ts";

export interface MenuItem {
  label: string;
  detail?: string;
  run(): void;
}

export interface MenuSection {
  title?: string;
  items: MenuItem[];
}

export interface MenuProps {
  label: string;
  icon?: ReactNode;
  primary?: boolean;
  /** Read when the menu opens. */
  sections(): MenuSection[];
}

export interface PopupProps {
  trigger: ReactNode;
  startOpen: boolean;
  sections: MenuProps["sections"];
}

/** A menu button. The popup's library loads after the first verdict; until then the button only notes a press. */
export function Menu({ label, icon, primary, sections }: MenuProps): ReactNode {
  const { settled } = useWorkspace();
  const [pressed, setPressed] = useState(false);
  const [loaded, setLoaded] = useState<{ MenuPopup: ComponentType<PopupProps> }>();
  useEffect(() => {
    if (settled || pressed) void import("./MenuPopup.tsx").then(setLoaded);
  }, [settled, pressed]);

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
  return loaded ? <loaded.MenuPopup trigger={trigger} startOpen={pressed} sections={sections} /> : trigger;
}
