/** Scratch folders, and the optional extras that some tests need. */
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

export const SYSTEM_DATA = "/usr/share/games/lgeneral";

/** Skips the test if a Debian package is missing. */
export function needs(context, path, debianPackage) {
  context.skip(!existsSync(path), `Install ${debianPackage}.`);
}

/** A folder with these files, removed after the test. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "scenarios é "));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
