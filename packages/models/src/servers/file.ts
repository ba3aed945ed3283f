/**
 * The servers file: the only place, beside the command line, that an address or the name of a key
 * comes from. It lies in the user's own settings, so no suite or results folder can bring one.
 */
import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { tryParse } from "@lgeneral-bench/core";
import { parseJsonFile } from "@lgeneral-bench/scenarios";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { serversPath } from "../paths.js";
import { readIfPresent } from "../pi-files.js";
import { type Server, type ServerInput, serverSchema } from "./server.js";

const FORMAT = 1;

const serversFileSchema = z.strictObject({
  $schema: z.string().optional(),
  format: z.literal(FORMAT).default(FORMAT),
  servers: z.array(serverSchema).superRefine((servers, context) => {
    const refuseRepeats = (names: string[], pathOf: (index: number) => PropertyKey[]): void => {
      const seen = new Set<string>();
      for (const [index, name] of names.entries()) {
        const message = `${JSON.stringify(name)} is listed twice`;
        if (seen.has(name)) context.addIssue({ code: "custom", path: pathOf(index), message });
        seen.add(name);
      }
    };
    refuseRepeats(
      servers.map(({ name }) => name.toLowerCase()),
      (index) => [index, "name"],
    );
    for (const [at, { models }] of servers.entries()) {
      refuseRepeats(
        models.map(({ id }) => id),
        (index) => [at, "models", index, "id"],
      );
    }
  }),
});

/** Throws an error that names the line and the cause of each fault. */
export function parseServers(text: string, fileName = "servers.json"): Server[] {
  return parseJsonFile(text, serversFileSchema, fileName).servers;
}

/** None, if there is no file. */
export async function readServers(path = serversPath()): Promise<Server[]> {
  const text = await readIfPresent(path);
  return text === undefined ? [] : parseServers(text, path);
}

/** Checks the servers and replaces the file's in one step. Wrong ones leave it as it was. */
export async function saveServers(
  servers: readonly (Server | ServerInput)[],
  path = serversPath(),
): Promise<Server[]> {
  const { $schema } = Object(tryParse((await readIfPresent(path))?.trim() ?? ""));
  const textOf = (list: readonly unknown[]): string =>
    `${JSON.stringify({ $schema, format: FORMAT, servers: list }, null, 2)}\n`;
  const checked = parseServers(textOf(servers));
  await mkdir(dirname(path), { recursive: true });
  await writeFileAtomic(path, textOf(checked));
  return checked;
}

export function serversJsonSchema(): object {
  const schema = z.toJSONSchema(serversFileSchema, { io: "input" });
  return { title: "LGeneral-bench servers", ...schema };
}
