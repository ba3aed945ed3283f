/** Builds the command when npm or pip installs this repository from git. */
import { basename } from "node:path";
import { layOutBundle } from "./bundle.js";
import { setUp } from "./setup.js";

// pnpm calls this too, from within the set-up's own install. The user agent cannot tell them apart:
// an npm that pnpm started keeps pnpm's.
if (!basename(process.env.npm_execpath ?? "").startsWith("pnpm")) {
  await setUp();
  layOutBundle();
}
