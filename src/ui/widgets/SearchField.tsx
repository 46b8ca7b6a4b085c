import { Search } from "lucide-react";
import type { KeyboardEventHandler, ReactNode } from "react";

interface Props {
  label: string;
  value: string;
  onChange(value: string): void;
  onKeyDown?: KeyboardEventHandler;
}

export function SearchField({ label, value, onChange, onKeyDown }: Props): ReactNode {
  return (
    <div className="search">
      <Search aria-hidden />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}
