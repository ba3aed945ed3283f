/** Where LGeneral's game data lies, and which scenarios it holds. */
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { usageError } from "@lgeneral-bench/core";
import envPaths from "env-paths";
import { kindOf } from "./text.js";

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

/** Hidden files, build files, and the maps and databases that a scenario may keep beside it. */
const NO_SCENARIO = /^\.|^Makefile(\.am|\.in)?$|^CMakeLists\.txt$|\.(map|[ntu]db)$/i;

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
  throw usageError("invalid_option", message);
}

/** The paths of the scenarios in data folders by their names, such as `kukgen/Ancona`. */
export function scenarioFiles(folders: string[]): Map<string, string> {
  const files = new Map<string, string>();
  for (const folder of folders) {
    const root = join(folder, "scenarios");
    const names = namesIn(root).flatMap((name) => [
      name,
      ...namesIn(join(root, name)).map((inner) => `${name}/${inner}`),
    ]);
    for (const name of names) {
      const path = join(root, name);
      if (!files.has(name) && kindOf(path) === "file") files.set(name, path);
    }
  }
  return files;
}

function namesIn(folder: string): string[] {
  if (kindOf(folder) !== "folder") return [];
  return readdirSync(folder)
    .filter((name) => !NO_SCENARIO.test(name))
    .sort();
}
