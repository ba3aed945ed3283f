/** Finds the engine's program. */
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { CodedError } from "@lgeneral-bench/core";

/** The engine's `rules_version`: it rises whenever the same orders would give another game. */
export const RULES_VERSION = 1;

/** The path in `LGENERAL_ENGINE`, or else that of the engine package's build for this machine. */
export function findEngine(): string {
  const chosen = process.env.LGENERAL_ENGINE;
  if (chosen) return existing(chosen, "Correct or unset LGENERAL_ENGINE.");
  const manifest = createRequire(import.meta.url).resolve("@lgeneral-bench/engine/package.json");
  const folder = dirname(manifest);
  const built = join(folder, "bin", `${process.platform}-${process.arch}`, "lgeneral-engine");
  const remedy =
    process.platform === "win32"
      ? "On Windows, run LGeneral-bench inside WSL2."
      : `Install libevent, Jansson, make and a C compiler, then run: make -C "${folder}"`;
  return existing(built, remedy);
}

const versionsByEngine = new Map<string, Readonly<Record<string, number>>>();

/** By built-in player, as the engine reports it. A version rises when the player's orders change. */
export function playerVersions(): Readonly<Record<string, number>> {
  const engine = findEngine();
  const versions =
    versionsByEngine.get(engine) ??
    JSON.parse(execFileSync(engine, ["players"], { input: "{}", encoding: "utf8" }));
  versionsByEngine.set(engine, versions);
  return versions;
}

function existing(path: string, remedy: string): string {
  if (existsSync(path)) return path;
  throw new CodedError("engine_missing", `There is no engine at ${path}. ${remedy}`);
}
