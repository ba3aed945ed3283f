/** Starts the page. */
import { createRoot } from "react-dom/client";
import { App } from "./App.js";
import "@fontsource-variable/inter/wght.css";
import "@lgeneral-bench/board/style.css";
import "./styles/index.css";

createRoot(document.getElementById("app") as HTMLElement).render(<App />);
