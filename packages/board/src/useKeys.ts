/** Keys that work anywhere on a page, except in a control that needs them. */
import { useEffect, useEffectEvent } from "react";

const TYPED_IN = "input:not([type=range], [type=checkbox]), select, textarea";
const PRESSED_BY_SPACE = "input:not([type=range]), select, textarea, button, summary";

function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const held = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift"];
  return [...held.filter(Boolean), key.length === 1 ? key.toLowerCase() : key].join("+");
}

/** A key is named as in `KeyboardEvent.key`, after `Ctrl+` (or ⌘), `Alt+` and `Shift+` if held. */
export function useKeys(handlers: Record<string, (() => void) | undefined>): void {
  const press = useEffectEvent((event: KeyboardEvent): void => {
    const handler = handlers[nameOf(event)];
    const controls = event.key === " " ? PRESSED_BY_SPACE : TYPED_IN;
    if (!handler || (event.target instanceof Element && event.target.closest(controls))) return;
    event.preventDefault();
    handler();
  });
  useEffect(() => {
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}
