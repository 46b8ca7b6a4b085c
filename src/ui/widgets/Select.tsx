import type { ReactNode } from "react";

interface Props<Value extends string> {
  label: string;
  /** Keeps the label for screen readers only. */
  quiet?: boolean;
  title?: string;
  value: Value;
  options: readonly (readonly [value: Value, text: string])[];
  onChange(value: Value): void;
}

export function Select<Value extends string>(props: Props<Value>): ReactNode {
  const { label, quiet, title, value, options, onChange } = props;
  return (
    <span className="select" title={title}>
      {!quiet && <span aria-hidden>{label}</span>}
      <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value as Value)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </span>
  );
}
