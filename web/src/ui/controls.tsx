import type { Signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  onClick(event: MouseEvent): unknown;
  pressed?: boolean;
  disabled?: boolean;
  /** Shows the label beside the icon. */
  wide?: boolean;
}

export function IconButton({
  icon: Icon,
  label,
  onClick,
  pressed,
  disabled,
  wide,
}: IconButtonProps) {
  return (
    <button
      type="button"
      class={wide ? "button" : "icon-button"}
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon size={15} aria-hidden="true" />
      {wide && <span>{label}</span>}
    </button>
  );
}

interface ChoiceProps<T> {
  label: string;
  value: T;
  options: readonly (readonly [value: T, text: string])[];
  onChange(value: T): void;
}

export function Select<T extends string>({ label, value, options, onChange }: ChoiceProps<T>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A few choices, all in view. As `tabs`, it heads a panel. */
export function Segments<T extends string>({
  label,
  value,
  options,
  onChange,
  tabs,
}: ChoiceProps<T> & { tabs?: boolean }) {
  return (
    <fieldset class={tabs ? "panel-tabs" : "segments"} aria-label={label}>
      {options.map(([option, text]) => (
        <button
          type="button"
          key={option}
          aria-pressed={option === value}
          onClick={() => onChange(option)}
        >
          {text}
        </button>
      ))}
    </fieldset>
  );
}

export function Check({
  setting,
  children,
}: {
  setting: Signal<boolean>;
  children: ComponentChildren;
}) {
  return (
    <label class="check">
      <input type="checkbox" {...checked(setting)} />
      {children}
    </label>
  );
}

function checked(setting: Signal<boolean>) {
  return { checked: setting.value, onChange: () => toggle(setting) };
}

export function toggle(setting: Signal<boolean>) {
  setting.value = !setting.peek();
}

/** The props that tie a choice to a signal. */
export function bound<T>(setting: Signal<T>) {
  return {
    value: setting.value,
    onChange(value: T) {
      setting.value = value;
    },
  };
}

/** The props that tie a text field to a signal. */
export function typed(setting: Signal<string>) {
  return {
    value: setting.value,
    onInput(event: { currentTarget: { value: string } }) {
      setting.value = event.currentTarget.value;
    },
  };
}

export const count = (n: number, noun: string, plural = `${noun}s`) =>
  `${n.toLocaleString("en")} ${n === 1 ? noun : plural}`;

export function degree(value: number): string {
  if (value >= 0.01 || !value) return value.toFixed(2);
  return value >= 0.001 ? value.toFixed(3) : value.toExponential(0);
}
