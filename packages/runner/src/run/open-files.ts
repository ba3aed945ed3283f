/** How many games the system's limit on open files leaves room for. */
import { spawnSync } from "node:child_process";

/** For Node itself and the folder's files; and for a game's files, connections and agent. */
const FILES = { kept: 64, perGame: 12 };

let limit: number | undefined;

export function mostGamesAtOnce(): number {
  limit ??= Number(spawnSync("sh", ["-c", "ulimit -n"], { encoding: "utf8" }).stdout) || Infinity;
  return Math.max(1, Math.floor((limit - FILES.kept) / FILES.perGame));
}
