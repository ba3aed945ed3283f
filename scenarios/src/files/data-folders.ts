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
