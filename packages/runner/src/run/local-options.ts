/**
 * Keeps a run's address, command, data folder and origin for `resume`. They lie in the user's own
 * state folder, where the owner of a results folder that was copied here cannot have put them.
 */
import { mkdirSync, realpathSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { readStored } from "../folder/files.js";
import { shortHash } from "../hash.js";
import { stateFolder } from "../user-paths.js";
import type { LocalOptions } from "./types.js";

const fileSchema = z.object({
  format: z.literal(1),
  endpoint: z.object({ baseUrl: z.string(), keyEnv: z.string().optional() }).optional(),
  command: z
    .object({
      line: z.string(),
      model: z.string().optional(),
      cwd: z.string().optional(),
      version: z.string().optional(),
    })
    .optional(),
  data: z.string().optional(),
  origin: z.string().optional(),
});

type KeptOptions = LocalOptions & { origin?: string };

function pathOf(dir: string, run: string): string {
  return join(stateFolder(), `${shortHash([realpathSync(dir), run], 24)}.json`);
}

export function saveLocalOptions(
  dir: string,
  run: string,
  { endpoint, command, data, origin }: KeptOptions,
): void {
  if (!endpoint && !command && !data && !origin) return;
  const kept = {
    endpoint,
    command: command && { cwd: process.cwd(), ...command },
    data: data && resolve(data),
    origin,
  };
  mkdirSync(stateFolder(), { recursive: true, mode: 0o700 });
  writeFileAtomic.sync(pathOf(dir, run), JSON.stringify({ format: 1, ...kept }), { mode: 0o600 });
}

export function readLocalOptions(dir: string, run: string): KeptOptions {
  return readStored(pathOf(dir, run), fileSchema) ?? {};
}

/** The `origin` of an unfinished run, if this user started it in this very folder. */
export function localOrigin(dir: string, run: string): string | undefined {
  return readLocalOptions(dir, run).origin;
}

export function forgetLocalOptions(dir: string, run: string): void {
  rmSync(pathOf(dir, run), { force: true });
}
