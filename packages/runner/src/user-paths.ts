/** What runs keep in the user's own folders, because no results folder may hold it. */
import { createHash } from "node:crypto";
import { basename, dirname, join, resolve } from "node:path";
import envPaths from "env-paths";

/** Where this user's unfinished runs keep what does not belong in a results folder. */
export function stateFolder(): string {
  return join(envPaths("lgeneral-bench", { suffix: "" }).log, "runs");
}

/** Where the output of the user's own agents is kept. It may hold keys, so no results folder has it. */
export function agentLogFolder(): string {
  return join(dirname(stateFolder()), "agents");
}

/** For the game whose files are in `folder`. */
export function agentLogPath(folder: string): string {
  const place = createHash("sha256").update(resolve(folder)).digest("hex").slice(0, 8);
  return join(agentLogFolder(), `${basename(folder)}-${place}.log`);
}
