/** Turns what a user has, an archive or Panzer General's own files, into an LGeneral data folder. */
import { mkdir, readdir } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { CodedError } from "@lgeneral-bench/core";
import type { ReadEntry } from "tar";

const MOST_ENTRIES = 50_000;
const MOST_BYTES = 1024 ** 3;
const SEARCH_DEPTH = 4;
const CONVERTER_TIMEOUT_MS = 300_000;
/** `lgc-pg` makes none of these itself. */
const CONVERTER_FOLDERS = [
  "nations",
  "units",
  "maps",
  "scenarios",
  "sounds",
  "gfx/flags",
  "gfx/units",
  "gfx/terrain",
];

/** Extracts plain files only: no links or devices, and nothing outside `folder`. */
export async function unpackArchive(archive: string, folder: string): Promise<void> {
  let entries = 0;
  let bytes = 0;
  const wanted = ({ type, size }: ReadEntry): boolean => {
    entries += 1;
    bytes += size;
    if (entries > MOST_ENTRIES || bytes > MOST_BYTES) {
      throw new Error(`it holds more than ${MOST_ENTRIES} files or 1 GiB`);
    }
    return type === "File" || type === "OldFile";
  };
  const { extract } = await import("tar");
  await mkdir(folder);
  try {
    // Otherwise it goes on writing after a failure, into a folder that is being removed.
    extract({
      sync: true,
      file: archive,
      // Each read is inflated whole, to as much as a thousand times its size.
      maxReadSize: 64 * 1024,
      cwd: folder,
      strict: true,
      preserveOwner: false,
      filter: (_path, entry) => wanted(entry as ReadEntry),
    });
  } catch (cause) {
    const message = `cannot unpack ${archive} (${(cause as Error).message}); give a .tar.gz file, or unpack it yourself and give the folder`;
    throw new CodedError("import_failed", message, { cause });
  }
}

export interface FoundData {
  kind: "converted" | "original";
  folder: string;
}

/** The nearest folder, at or below `root`, that holds game data. */
export async function findGameData(root: string): Promise<FoundData | undefined> {
  let level = [root];
  for (let depth = 0; depth <= SEARCH_DEPTH; depth++) {
    const below: string[] = [];
    for (const folder of level) {
      const entries = await readdir(folder, { withFileTypes: true });
      const names = entries.map(({ name }) => name);
      if (names.some((name) => name.toLowerCase() === "panzequp.eqp"))
        return { kind: "original", folder };
      if (names.includes("scenarios")) return { kind: "converted", folder };
      for (const entry of entries) {
        if (entry.isDirectory() && !entry.name.startsWith("."))
          below.push(join(folder, entry.name));
      }
    }
    level = below;
  }
  return undefined;
}

/** Runs LGeneral's converter on the files of the DOS game. */
export async function convertOriginal(source: string, destination: string): Promise<void> {
  for (const folder of CONVERTER_FOLDERS)
    await mkdir(join(destination, folder), { recursive: true });
  const { execa } = await import("execa");
  const run = await execa("lgc-pg", ["-s", source, "-d", destination], {
    // Debian installs it in /usr/games, which is not on every PATH. It needs no display.
    env: {
      PATH: [process.env.PATH, "/usr/games", "/usr/local/games"].join(delimiter),
      SDL_VIDEODRIVER: "dummy",
    },
    stdin: "ignore",
    timeout: CONVERTER_TIMEOUT_MS,
    reject: false,
  });
  if (run.code === "ENOENT") {
    const message =
      "these are Panzer General's own files, which need LGeneral's converter lgc-pg. Install it (Debian and Ubuntu: apt-get install lgc-pg), or convert them on another machine and import that folder.";
    throw new CodedError("missing_converter", message);
  }
  if (run.failed) {
    const cause = run.stderr.trim().split("\n").at(-1) || run.shortMessage;
    throw new CodedError(
      "import_failed",
      `lgc-pg could not convert the data (${cause}); check that no file of the game's DAT folder is missing`,
    );
  }
}
