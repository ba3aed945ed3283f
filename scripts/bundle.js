/**
 * Lays out the command as a package that needs nothing else: its bundled code, and beside it the
 * three packages whose files it opens at run time. Both the CLI's tarball and an install from git
 * are this folder.
 */
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { shipReadme } from "./manual.js";
import { noticesFor } from "./notices.js";
import { ROOT } from "./shell.js";

export const BUNDLE = join(ROOT, "bundle");

/**
 * Copies what a package publishes, with a manifest that asks for nothing to be installed.
 * @param {string} from
 * @param {string} to
 * @returns {void}
 */
function copyPackage(from, to) {
  const text = readFileSync(join(ROOT, from, "package.json"), "utf8");
  const { dependencies, devDependencies, peerDependencies, scripts, ...manifest } =
    JSON.parse(text);
  for (const path of [...manifest.files, "LICENSE"]) {
    cpSync(join(ROOT, from, path), join(to, path), { recursive: true });
  }
  shipReadme(from, to, join(BUNDLE, "manual"));
  if (to === BUNDLE) manifest.files.push("manual");
  writeFileSync(join(to, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
}

/** @returns {void} */
export function layOutBundle() {
  rmSync(BUNDLE, { recursive: true, force: true });
  copyPackage("apps/cli", BUNDLE);
  const metafile = join(BUNDLE, "dist", "metafile-esm.json");
  writeFileSync(join(BUNDLE, "dist", "licenses.md"), noticesFor(metafile, join(ROOT, "apps/cli")));
  rmSync(metafile);
  const scope = join(BUNDLE, "dist", "node_modules", "@lgeneral-bench");
  copyPackage("engine", join(scope, "engine"));
  copyPackage("apps/web", join(scope, "web"));
  copyPackage("packages/board", join(scope, "board"));
}
