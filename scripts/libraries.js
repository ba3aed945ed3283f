/** The packages that are published beside the command. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./shell.js";

export const LIBRARIES = [
  "engine",
  "scenarios",
  ...readdirSync(join(ROOT, "packages")).map((name) => `packages/${name}`),
  "apps/web",
].filter((folder) => existsSync(join(ROOT, folder, "package.json")));

/**
 * @param {string} folder
 * @returns {{ name: string, version: string, exports: Record<string, Record<string, string>> }}
 */
export function manifestOf(folder) {
  return JSON.parse(readFileSync(join(ROOT, folder, "package.json"), "utf8"));
}
