/** Builds the command when npm installs this repository from git. */
import { layOutBundle } from "./bundle.js";
import { setUp } from "./setup.js";

// pnpm calls this too, from within the set-up's own install.
if (!process.env.npm_config_user_agent?.startsWith("pnpm")) {
  await setUp();
  layOutBundle();
}
