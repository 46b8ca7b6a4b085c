import { type LucideIcon, Search } from "lucide-react";
import type { ComponentProps, ReactNode, Ref } from "react";
import { groupBy } from "../../engine/lists.ts";

interface BaseProps extends Omit<ComponentProps<"button">, "children" | "className"> {
  label: string | undefined;
}

interface ButtonProps extends BaseProps {
  icon?: LucideIcon;
  /** For the header, dialogs and empty panes. */
  large?: boolean;
  primary?: boolean;
  quiet?: boolean;
}

export function Button({ label, icon: Icon, large, primary, quiet, ...rest }: ButtonProps): ReactNode {
  const classes = ["button", !large && "small", primary && "primary", quiet && "quiet"];
  return (
    <button type="button" className={classes.filter(Boolean).join(" ")} {...rest}>
      {Icon && <Icon aria-hidden />}
      {label}
    </button>
  );
}

/** A button that looks like a link. Set `pointer` for a tool's name or a JSON pointer. */
export function LinkButton({ label, pointer, ...rest }: BaseProps & { pointer?: boolean }): ReactNode {
  return (
    <button type="button" className={pointer ? "link-button pointer" : "link-button"} {...rest}>
      {label}
    </button>
  );
}

/** Shows only the icon. The label is for screen readers and the tooltip. */
export function IconButton({ label, icon: Icon, ...rest }: BaseProps & { icon: LucideIcon }): ReactNode {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} {...rest}>
      <Icon aria-hidden />
    </button>
  );
}

/** The attributes of an `input`, with a `label` for screen readers and a handler that gets the new value. */
type InputProps<Value> = Omit<ComponentProps<"input">, "onChange"> & {
  label?: string;
  onChange(value: Value): void;
};

export function Checkbox({ label, onChange, children, ...rest }: InputProps<boolean>): ReactNode {
  return (
    <label className="check">
      <input
        {...rest}
        type="checkbox"
        aria-label={label}
        onChange={({ target }) => onChange(target.checked)}
      />
      <span>{children}</span>
    </label>
  );
}

interface FileInputProps {
  ref: Ref<HTMLInputElement>;
  label: string;
  testId?: string;
  onFile(file: File): Promise<unknown>;
}

/** A hidden file input. Another control opens it through `ref`. */
export function FileInput({ ref, label, testId, onFile }: FileInputProps): ReactNode {
  return (
    <input
      ref={ref}
      type="file"
      className="visually-hidden"
      tabIndex={-1}
      aria-label={label}
      data-testid={testId}
      onChange={async ({ target }) => {
        const [file] = target.files ?? [];
        if (file) await onFile(file);
        // Choosing the same file again should read it again.
        target.value = "";
      }}
    />
  );
}

export function SearchField({ label, onChange, ...rest }: InputProps<string>): ReactNode {
  return (
    <div className="search">
      <Search aria-hidden />
      <input
        {...rest}
        type="search"
        aria-label={label}
        placeholder={label}
        onChange={({ target }) => onChange(target.value)}
      />
    </div>
  );
}

export type Option<Value> = readonly [value: Value, text: string, group?: string];

export interface ChoiceProps<Value> {
  label: string;
  value: Value;
  options: readonly Option<Value>[];
  onChange(value: NoInfer<Value>): void;
}

/** A row of buttons, of which one is selected. */
export function Segments<Value extends string>(
  props: ChoiceProps<Value> & { className?: string },
): ReactNode {
  const { className = "segments", label, value, options, onChange } = props;
  return (
    <fieldset className={className} aria-label={label}>
      {options.map(([option, text]) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

interface SelectProps<Value> extends ChoiceProps<Value> {
  /** Hides the label visually. Screen readers still read it. */
  quiet?: boolean;
  title?: string;
}

export function Select<Value extends string>(props: SelectProps<Value>): ReactNode {
  const { label, quiet, title, value, options, onChange } = props;
  const groups = [...groupBy(options, ([, , group]) => group)].flatMap(([group, members]) => {
    const elements = members.map(([value, text]) => (
      <option key={value} value={value}>
        {text}
      </option>
    ));
    if (!group) return elements;
    return (
      <optgroup key={group} label={group}>
        {elements}
      </optgroup>
    );
  });
  return (
    <span className="select" title={title}>
      {!quiet && <span aria-hidden>{label}</span>}
      <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value as Value)}>
        {groups}
      </select>
    </span>
  );
}
