/** Builds the command when npm or pip installs this repository from git. */
import { basename, join } from "node:path";
import { layOutBundle } from "./bundle.js";
import { shipReadme } from "./manual.js";
import { setUp } from "./setup.js";
import { ROOT } from "./shell.js";

// pnpm calls this too, from within the set-up's own install. The user agent cannot tell them apart:
// an npm that pnpm started keeps pnpm's.
if (!basename(process.env.npm_execpath ?? "").startsWith("pnpm")) {
  await setUp();
  layOutBundle();
  // npm installs the README of its own throw-away clone, whose links must lead into the bundle.
  if (/_cacache.tmp.git-clone/.test(ROOT))
    shipReadme("apps/cli", ROOT, join(ROOT, "bundle/manual"));
}
