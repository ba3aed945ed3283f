/** Starts the page. */
import { createRoot } from "react-dom/client";
import { App } from "./App.js";
import "@fontsource-variable/inter/wght.css";
import "@lgeneral-bench/board/style.css";
import "./styles/index.css";

const element = document.getElementById("app") as HTMLElement;

function onUncaughtError(error: unknown): void {
  reportError(error);
  const notice = Object.assign(document.createElement("p"), { className: "empty", role: "alert" });
  notice.textContent = `This page could not be drawn (${error}). Reload it, or go back.`;
  element.replaceChildren(notice);
  addEventListener("popstate", () => location.reload());
}

createRoot(element, { onUncaughtError }).render(<App />);
