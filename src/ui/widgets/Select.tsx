import type { ReactNode } from "react";

type Option<Value> = readonly [value: Value, text: string, group?: string];

interface Props<Value extends string> {
  label: string;
  /** Keeps the label for screen readers only. */
  quiet?: boolean;
  title?: string;
  value: Value;
  options: readonly Option<Value>[];
  onChange(value: Value): void;
}

export function Select<Value extends string>(props: Props<Value>): ReactNode {
  const { label, quiet, title, value, options, onChange } = props;
  const optionsIn = (group: string | undefined): ReactNode =>
    options
      .filter((option) => option[2] === group)
      .map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ));
  return (
    <span className="select" title={title}>
      {!quiet && <span aria-hidden>{label}</span>}
      <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value as Value)}>
        {[...new Set(options.map(([, , group]) => group))].map((group) =>
          group ? (
            <optgroup key={group} label={group}>
              {optionsIn(group)}
            </optgroup>
          ) : (
            optionsIn(group)
          ),
        )}
      </select>
    </span>
  );
}
