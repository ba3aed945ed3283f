/** The files of the user's pi install, read as pi's `docs/models-configuration.md` describes them. */

import { exec } from "node:child_process";
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { CodedError, errorCode, tryParse } from "@lgeneral-bench/core";
import stripJsonComments from "strip-json-comments";
import { z } from "zod";

export function piFile(name: "auth.json" | "models.json", env: NodeJS.ProcessEnv): string {
  const folder = env.PI_CODING_AGENT_DIR || "~/.pi/agent";
  return join(folder.replace(/^~(?=$|[/\\])/, env.HOME ?? homedir()), name);
}

/** The text of a file that need not exist. */
export async function readIfPresent(path: string): Promise<string | undefined> {
  try {
    return await readFile(path, "utf8");
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
}

/** These files hold keys, so an error names the place and never quotes the text. */
export async function readPiFile<T>(path: string, schema: z.ZodType<T>): Promise<T> {
  const text = (await readIfPresent(path))?.trim() || "{}";
  const value = tryParse(stripJsonComments(text, { trailingCommas: true }));
  const checked = schema.safeParse(value);
  if (checked.success) return checked.data;
  const place = checked.error.issues[0]?.path.join(".");
  const cause =
    value === undefined
      ? "is not valid JSON in UTF-8"
      : `has a wrong value at ${place || "its top"}`;
  const message = `pi's file ${path} ${cause}. Correct it, or move it away.`;
  throw new CodedError("invalid_pi_file", message);
}

const COMMAND_TIMEOUT_MS = 10_000;
const commandOutputs = new Map<string, Promise<string | undefined>>();

/** A key or header: `!command` is run once, `$NAME` and `${NAME}` are filled in, `$$` and `$!` escape. */
export async function resolvePiValue(
  value: string,
  env: NodeJS.ProcessEnv,
): Promise<string | undefined> {
  if (value.startsWith("!")) {
    const output = commandOutputs.get(value) ?? runCommand(value.slice(1));
    commandOutputs.set(value, output);
    return output;
  }
  let complete = true;
  const filled = value.replace(
    /\$(?:([$!])|\{([a-z_]\w*)\}|([a-z_]\w*))/gi,
    (_, sign, ...names) => {
      const text = sign ?? env[names[0] ?? names[1]];
      complete &&= Boolean(text);
      return text;
    },
  );
  return complete ? filled : undefined;
}

async function runCommand(command: string): Promise<string | undefined> {
  const run = promisify(exec)(command, { timeout: COMMAND_TIMEOUT_MS });
  return run.then(({ stdout }) => stdout.trim() || undefined).catch(() => undefined);
}

const fields = z.record(z.string(), z.unknown());
const headers = z.record(z.string(), z.string());
const count = z.number().optional();
const modelFields = z.looseObject({
  api: z.string().optional(),
  baseUrl: z.string().optional(),
  headers: headers.optional(),
  compat: fields.optional(),
  cost: z
    .looseObject({ input: count, output: count, cacheRead: count, cacheWrite: count })
    .optional(),
  contextWindow: count,
  maxTokens: count,
});

const customProviderSchema = z.object({
  baseUrl: z.string().optional(),
  api: z.string().optional(),
  apiKey: z.string().optional(),
  authHeader: z.boolean().optional(),
  headers: headers.optional(),
  compat: fields.optional(),
  models: z.array(modelFields.extend({ id: z.string(), type: z.string().optional() })).default([]),
  modelOverrides: z.record(z.string(), modelFields).default({}),
});
export type CustomProvider = z.infer<typeof customProviderSchema>;

const modelsFileSchema = z.object({
  providers: z.record(z.string(), customProviderSchema).default({}),
});

export async function readCustomProviders(
  env: NodeJS.ProcessEnv,
): Promise<Map<string, CustomProvider>> {
  const { providers } = await readPiFile(piFile("models.json", env), modelsFileSchema);
  return new Map(Object.entries(providers));
}
