/** Finds the map and the databases that an LGeneral scenario names. */
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import type { OpenCompanion } from "../lgeneral/import.js";
import type { TextFile } from "../lgeneral/section.js";
import { kindOf, readTextFile } from "./text.js";

export type Companions = (scenarioPath: string) => OpenCompanion;

/**
 * Looks beside the scenario, then in the data folder that it lies in, then in `folders`.
 * Scenarios that name the same database get the same object, which the importer parses once.
 */
export function companionsIn(folders: string[]): Companions {
  const databases = new Map<string, TextFile>();
  return (scenarioPath) => {
    const beside = dirname(resolve(scenarioPath));
    const enclosing = [beside, dirname(beside)]
      .filter((folder) => basename(folder) === "scenarios")
      .map((folder) => dirname(folder));
    return (kind, name) => {
      // A scenario from a stranger must not read, and quote in an error, any file that it likes.
      if (isAbsolute(name) || name.split(/[/\\]/).includes("..")) return undefined;
      const inFolders = [beside, ...enclosing, ...folders].map((each) => join(each, kind, name));
      const path = [join(beside, name), ...inFolders].find((each) => kindOf(each) === "file");
      if (path === undefined) return undefined;
      const file = databases.get(path) ?? readTextFile(path);
      if (/\.[ntu]db$/i.test(path)) databases.set(path, file);
      return file;
    };
  };
}
