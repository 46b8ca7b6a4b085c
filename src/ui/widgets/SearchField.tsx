import { Search } from "lucide-react";
import type { KeyboardEventHandler, ReactNode, Ref } from "react";

interface Props {
  label: string;
  value: string;
  onChange(value: string): void;
  onKeyDown?: KeyboardEventHandler;
  ref?: Ref<HTMLInputElement>;
}

export function SearchField({ label, value, onChange, onKeyDown, ref }: Props): ReactNode {
  return (
    <div className="search">
      <Search aria-hidden />
      <input
        ref={ref}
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
