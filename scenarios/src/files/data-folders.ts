/** Where LGeneral's game data lies, and which scenarios it holds. */
import { readdirSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import envPaths from "env-paths";
import { InputError } from "../errors.js";
import type { OpenCompanion } from "../lgeneral/import.js";
import { kindOf, readTextFile } from "./text.js";

export interface DataOptions {
  /** An LGeneral data folder, in place of the user's own and the system's. */
  data?: string | undefined;
}

const SYSTEM_FOLDERS = [
  "/usr/share/games/lgeneral",
  "/usr/share/lgeneral",
  "/usr/local/share/games/lgeneral",
  "/usr/local/share/lgeneral",
  "/opt/homebrew/share/lgeneral",
];

/** The folder that imported data goes to by default. */
export function userDataFolder(): string {
  return join(envPaths("lgeneral-bench", { suffix: "" }).data, "lgeneral");
}

/** The data folders that exist, in the order in which they are searched. */
export function dataFolders({ data }: DataOptions = {}): string[] {
  if (data === undefined) {
    return [userDataFolder(), ...SYSTEM_FOLDERS].filter((folder) => kindOf(folder) === "folder");
  }
  if (kindOf(data) === "folder") return [resolve(data)];
  const message = `the data folder ${data} does not exist; name one that holds LGeneral's scenarios/, maps/ and units/`;
  throw new InputError("invalid_option", message);
}

/** The paths of the scenarios in data folders by their names, such as `kukgen/Ancona`. */
export function scenarioFiles(folders: string[]): Map<string, string> {
  const files = new Map<string, string>();
  for (const folder of folders) {
    const root = join(folder, "scenarios");
    const names = visibleNames(root).flatMap((name) => [
      name,
      ...visibleNames(join(root, name)).map((inner) => `${name}/${inner}`),
    ]);
    for (const name of names) {
      const path = join(root, name);
      if (!files.has(name) && kindOf(path) === "file") files.set(name, path);
    }
  }
  return files;
}

function visibleNames(folder: string): string[] {
  if (kindOf(folder) !== "folder") return [];
  return readdirSync(folder)
    .filter((name) => !name.startsWith("."))
    .sort();
}

/** Looks beside the scenario, then in the data folder that it lies in, then in the others. */
export function companionsOf(scenarioPath: string, folders: string[]): OpenCompanion {
  const beside = dirname(resolve(scenarioPath));
  const enclosing = [beside, dirname(beside)]
    .filter((folder) => basename(folder) === "scenarios")
    .map((folder) => dirname(folder));
  return (kind, name) => {
    // A scenario from a stranger must not read, and quote in an error, any file that it likes.
    if (isAbsolute(name) || name.split(/[/\\]/).includes("..")) return undefined;
    const inFolders = [beside, ...enclosing, ...folders].map((folder) => join(folder, kind, name));
    const path = [join(beside, name), ...inFolders].find((each) => kindOf(each) === "file");
    return path === undefined ? undefined : readTextFile(path);
  };
}
