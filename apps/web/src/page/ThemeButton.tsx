/** Switches between light and dark. Until it is used, the page follows the system. */
import { SunMoon } from "lucide-react";
import { type ReactElement, useLayoutEffect, useState } from "react";

const KEY = "theme";

export function ThemeButton(): ReactElement {
  const [theme, setTheme] = useState(() => localStorage.getItem(KEY));
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme ?? "";
  }, [theme]);
  function flip(): void {
    const dark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    localStorage.setItem(KEY, dark ? "light" : "dark");
    setTheme(localStorage.getItem(KEY));
  }
  return (
    <button
      type="button"
      className="icon"
      aria-label="Light or dark"
      title="Light or dark"
      onClick={flip}
    >
      <SunMoon />
    </button>
  );
}
