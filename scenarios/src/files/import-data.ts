/** Installs a user's own game data, so that its scenarios can be played by name. */
import { mkdir, mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { CodedError, usageError } from "@lgeneral-bench/core";
import writeFileAtomic from "write-file-atomic";
import { companionsIn } from "./companions.js";
import { type DataOptions, dataFolders, userDataFolder } from "./data-folders.js";
import { type BrokenScenario, tryEach } from "./list.js";
import { parseEitherFormat } from "./load.js";
import { scenarioFiles } from "./scenario-files.js";
import { kindOf, readTextFile } from "./text.js";
import { convertOriginal, findGameData, unpackArchive } from "./unpack.js";

export interface ImportReport {
  /** The data folder that now holds the scenarios. */
  folder: string;
  imported: string[];
  broken: BrokenScenario[];
}

/**
 * Takes `pg-data.tar.gz`, a folder of Panzer General's files, or an LGeneral data folder. Copies
 * each valid scenario, with the files that it names, to `data` or else the user's data folder.
 */
export async function importGameData(
  source: string,
  { data }: DataOptions = {},
): Promise<ImportReport> {
  if (!kindOf(source)) {
    throw usageError("invalid_option", `there is no file or folder ${source}; check the path`);
  }
  const scratch = await mkdtemp(join(tmpdir(), "lgeneral-bench-"));
  try {
    const converted = await convertedFolder(resolve(source), scratch);
    return await install(source, converted, resolve(data ?? userDataFolder()));
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function convertedFolder(source: string, scratch: string): Promise<string> {
  const root = kindOf(source) === "file" ? join(scratch, "unpacked") : source;
  if (root !== source) await unpackArchive(source, root);
  const found = await findGameData(root);
  if (!found) {
    const message = `${source} holds no game data: neither Panzer General's PANZEQUP.EQP nor LGeneral's scenarios/ folder`;
    throw new CodedError("import_failed", message);
  }
  if (found.kind === "converted") return found.folder;
  const converted = join(scratch, "converted");
  await convertOriginal(found.folder, converted);
  return converted;
}

async function install(source: string, converted: string, folder: string): Promise<ImportReport> {
  const imported: string[] = [];
  const companions = companionsIn(dataFolders());
  // Sources by destination. A scenario follows the files that it needs, so none is left half there.
  const copies = new Map<string, string>();
  const broken = tryEach(scenarioFiles([converted]), (name, path) => {
    const needed = new Map<string, string>();
    const open = companions(path);
    parseEitherFormat(readTextFile(path), (kind, companion) => {
      const file = open(kind, companion);
      if (file) needed.set(join(folder, kind, companion), file.name);
      return file;
    });
    for (const [to, from] of needed.set(join(folder, "scenarios", name), path))
      copies.set(to, from);
    imported.push(name);
  });
  if (imported.length === 0) {
    const cause = broken[0] ? `: ${broken[0].error}` : "";
    throw new CodedError("import_failed", `${source} holds no valid scenario${cause}`);
  }
  for (const [to, from] of copies) {
    await mkdir(dirname(to), { recursive: true });
    await writeFileAtomic(to, await readFile(from));
  }
  return { folder, imported, broken };
}
