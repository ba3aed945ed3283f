/** Keeps a power cut from costing what has been written. */
import { closeSync, existsSync, fsync, openSync } from "node:fs";
import { promisify } from "node:util";
import { errorCode } from "@lgeneral-bench/core";

const sync = promisify(fsync);

/** Waits until these files and folders are on the disk. A missing one is passed over. */
export async function flushToDisk(paths: readonly string[]): Promise<void> {
  const flush = async (path: string): Promise<void> => {
    try {
      // Only the flush itself takes long enough to be worth another thread.
      const file = openSync(path, "r");
      await sync(file).finally(() => closeSync(file));
    } catch (error) {
      // Some file systems cannot flush a folder.
      if (errorCode(error) !== "ENOENT" && errorCode(error) !== "EINVAL") throw error;
    }
  };
  await Promise.all(paths.filter((path) => existsSync(path)).map(flush));
}
