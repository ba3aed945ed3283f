/** Finds the engine's program. */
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

function existing(path: string, remedy: string): string {
  if (existsSync(path)) return path;
  throw new CodedError("engine_missing", `There is no engine at ${path}. ${remedy}`);
}
