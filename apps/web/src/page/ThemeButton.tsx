/** Switches between light and dark. Until it is used, the page follows the system. */
import { SunMoon } from "lucide-react";
import { type ReactElement, useLayoutEffect } from "react";
import { useStored } from "./ui/useStored.js";

export function ThemeButton(): ReactElement {
  const [theme, setTheme] = useStored<"light" | "dark">("theme");
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme ?? "";
  }, [theme]);
  function flip(): void {
    const dark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    setTheme(dark ? "light" : "dark");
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
