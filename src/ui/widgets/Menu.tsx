import { ChevronDown } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useResults } from "../compute/results.ts";
import { notify } from "../state/notices.ts";
import type { MenuContent } from "./MenuPopup.tsx";

export type { MenuItem, MenuSection } from "./MenuPopup.tsx";

interface Props extends MenuContent {
  label: string;
  icon?: ReactNode;
  primary?: boolean;
}

/** A menu button. The popup's code loads after the first verdict; a press before that is remembered. */
export function Menu({ label, icon, primary, ...content }: Props): ReactNode {
  const { hasFirstVerdict } = useResults("hasFirstVerdict");
  const [pressed, setPressed] = useState(false);
  const [loaded, setLoaded] = useState<typeof import("./MenuPopup.tsx")>();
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
  return loaded ? <loaded.MenuPopup trigger={trigger} startOpen={pressed} {...content} /> : trigger;
}
