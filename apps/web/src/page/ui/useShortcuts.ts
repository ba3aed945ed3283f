/** Keys that work anywhere on a page, except in its form controls. */
import { useEffect, useEffectEvent } from "react";

/** A key is named as in `KeyboardEvent.key`, after `Ctrl+` (or ⌘) and `Shift+` if they are held. */
export function useShortcuts(actions: Record<string, (() => void) | undefined>): void {
  const press = useEffectEvent((event: KeyboardEvent): void => {
    const held = `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.shiftKey ? "Shift+" : ""}`;
    const action = actions[held + (event.key.length === 1 ? event.key.toLowerCase() : event.key)];
    if (
      !action ||
      (event.target instanceof Element &&
        event.target.closest("input:not([type=checkbox]), select, textarea"))
    )
      return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}
