import { DropdownMenu } from "radix-ui";
import { type ReactNode, useEffect } from "react";

export interface MenuItem {
  label: string;
  detail?: string;
  run(): void;
}

export interface MenuSection {
  title?: string;
  items: MenuItem[];
}

export interface MenuContent {
  /** Called when the menu opens. */
  sections(): MenuSection[];
  onOpen?(): unknown;
}

export function MenuPopup(props: MenuContent & { trigger: ReactNode; startOpen: boolean }): ReactNode {
  const { trigger, startOpen, ...content } = props;
  return (
    <DropdownMenu.Root modal={false} defaultOpen={startOpen}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Content className="menu" align="start" sideOffset={6} collisionPadding={8}>
        <Sections {...content} />
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}

function Sections({ sections, onOpen }: MenuContent): ReactNode {
  useEffect(() => void onOpen?.(), [onOpen]);
  return sections()
    .filter(({ items }) => items.length > 0)
    .map(({ title, items }) => (
      <DropdownMenu.Group key={title ?? items[0]?.label} className="menu-section">
        {title && <DropdownMenu.Label className="menu-title">{title}</DropdownMenu.Label>}
        {items.map(({ label, detail, run }, index) => (
          <DropdownMenu.Item key={index} className="menu-item" onSelect={run}>
            {label}
            {detail && <small>{detail}</small>}
          </DropdownMenu.Item>
        ))}
      </DropdownMenu.Group>
    ));
}
