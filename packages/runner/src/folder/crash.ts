/** Keeps a power cut from costing what has been written. */
import { open } from "node:fs/promises";
import { errorCode } from "@lgeneral-bench/core";

/** Waits until these files and folders are on the disk. A missing one is passed over. */
export async function flushToDisk(paths: readonly string[]): Promise<void> {
  const flush = async (path: string): Promise<void> => {
    try {
      const file = await open(path);
      await file.sync().finally(() => file.close());
    } catch (error) {
      // Some file systems cannot flush a folder.
      if (errorCode(error) !== "ENOENT" && errorCode(error) !== "EINVAL") throw error;
    }
  };
  await Promise.all(paths.map(flush));
}
