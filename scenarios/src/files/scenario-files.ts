/** Finds the scenario files in data folders. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { kindOf } from "./text.js";

/** Hidden files, build files, and the maps and databases that a scenario may keep beside it. */
const NO_SCENARIO = /^\.|^Makefile(\.am|\.in)?$|^CMakeLists\.txt$|\.(map|[ntu]db)$/i;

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
