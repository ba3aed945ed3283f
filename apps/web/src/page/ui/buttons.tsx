/** Buttons, tabs, and a button that opens a file. */
import type { LucideIcon } from "lucide-react";
import { Upload } from "lucide-react";
import type { ReactElement, ReactNode } from "react";

interface ButtonProps {
  icon?: LucideIcon;
  /** For a button that shows only its icon. */
  label?: string;
  primary?: boolean;
  pressed?: boolean;
  disabled?: boolean;
  /** A question to put before acting. */
  confirm?: string | undefined;
  /** A double click counts as one. */
  once?: boolean;
  onClick(): void;
  children?: ReactNode;
}

export function Button({
  icon: Icon,
  label,
  primary,
  pressed,
  disabled,
  confirm,
  once,
  onClick,
  children,
}: ButtonProps): ReactElement {
  return (
    <button
      type="button"
      className={label ? "icon" : primary ? "button primary" : "button"}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={({ detail }) => {
        if (once && detail > 1) return;
        if (confirm === undefined || window.confirm(confirm)) onClick();
      }}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function Tabs<T extends string>({
  tabs,
  value,
  onChange,
}: {
  tabs: readonly T[];
  value: T;
  onChange(tab: NoInfer<T>): void;
}): ReactElement {
  return (
    <div className="tabs" role="tablist">
      {tabs.map((tab) => (
        <button
          key={tab}
          type="button"
          role="tab"
          aria-selected={tab === value}
          onClick={() => onChange(tab)}
        >
          {tab}
        </button>
      ))}
    </div>
  );
}

export function FileButton({
  label,
  onFile,
}: {
  label: string;
  onFile(file: File): void;
}): ReactElement {
  return (
    <label className="button file">
      <Upload />
      {label}
      <input
        type="file"
        accept=".json,application/json"
        onChange={({ target }) => {
          if (target.files?.[0]) onFile(target.files[0]);
          target.value = "";
        }}
      />
    </label>
  );
}
