// The page's button, and a row of buttons of which one is chosen.
import type { LucideIcon } from "lucide-react";
import { type ComponentProps, type JSX, memo } from "react";

interface Props extends ComponentProps<"button"> {
  icon?: LucideIcon;
  /** The name of a button that shows only its icon. */
  label?: string;
  tone?: "primary" | "quiet";
  /** Set on a button that only leaves, such as Cancel. It works even while a field holds invalid text. */
  leaves?: boolean;
  /** Set on a button that is made to be clicked in quick succession, such as Undo. Every click then counts. */
  repeats?: boolean;
}

/** An icon takes several times as long to render as its button, and seldom changes. */
const ButtonIcon = memo(({ icon: Icon }: { icon: LucideIcon }) => <Icon aria-hidden="true" />);

export function Button({
  icon,
  label,
  tone,
  leaves,
  repeats,
  className = "",
  children,
  ...rest
}: Props): JSX.Element {
  const classes = `button ${tone ?? ""} ${children === undefined ? "icon-only" : ""} ${className}`;
  return (
    <button
      type="button"
      className={classes}
      aria-label={label}
      title={label}
      data-leaves={leaves || undefined}
      data-repeats={repeats || undefined}
      {...rest}
    >
      {icon && <ButtonIcon icon={icon} />}
      {children}
    </button>
  );
}

interface SegmentedProps<T> {
  label: string;
  value: T;
  options: readonly (readonly [value: T, text: string])[];
  onChange: (value: T) => void;
}

/** Shows a few choices side by side. */
export function Segmented<T>({ label, value, options, onChange }: SegmentedProps<T>): JSX.Element {
  return (
    <fieldset className="segmented" aria-label={label}>
      {options.map(([option, text]) => (
        <button key={text} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}
