/** A button that shows only an icon, and the icons that the board needs. */
import type { ReactElement } from "react";

const ICONS = {
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  save: "M8 2.5v8M4.5 7.5 8 11l3.5-3.5M3 13.5h10",
  first: "M4 3.5v9M12 3.5 7 8l5 4.5",
  previousTurn: "M7.5 4 3.5 8l4 4M12.5 4l-4 4 4 4",
  previous: "M10 3.5 5.5 8l4.5 4.5",
  play: "M5 3v10l8-5Z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  next: "M6 3.5 10.5 8 6 12.5",
  nextTurn: "M8.5 4l4 4-4 4M3.5 4l4 4-4 4",
  last: "M12 3.5v9M4 3.5 9 8l-5 4.5",
};

interface IconButtonProps {
  icon: keyof typeof ICONS;
  label: string;
  /** The key that does the same. */
  shortcut?: string;
  onClick(): void;
}

export function IconButton({ icon, label, shortcut, onClick }: IconButtonProps): ReactElement {
  return (
    <button
      type="button"
      className={`lgb-button lgb-button-${icon}`}
      aria-label={label}
      title={shortcut ? `${label} (${shortcut})` : label}
      onClick={onClick}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
}
