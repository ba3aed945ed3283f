/** A model server as the user describes it in the servers file. */

import { keyword } from "@lgeneral-bench/scenarios/internal";
import { z } from "zod";
import { BUILTIN_PROVIDERS } from "../builtin-providers.js";
import { ENDPOINT_KINDS, samplingSchema, TOOL_MODES } from "../spec.js";

/** `pi` is a provider that pi knows; the others are reached at `base_url`. */
export const SERVER_KINDS = [...ENDPOINT_KINDS, "pi", "dry-run"] as const;

/** The server that `--base-url` names. */
export const LOCAL_SERVER = "local";

const RESERVED_NAMES = ["dry-run", "dummy", "bot", "human"];

export const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"] as const;

const count = (min: number, max: number): z.ZodInt => z.int().min(min).max(max);
const contextLength = count(256, 100_000_000);

const catalogueModelSchema = z.strictObject({
  id: z.string().trim().min(1),
  tool_mode: keyword(TOOL_MODES).optional(),
  context_length: contextLength.optional(),
  sampling: samplingSchema.optional(),
  answers_as: z
    .string()
    .trim()
    .min(1)
    .optional()
    .describe("The name that its replies carry, if not its id"),
  upstream: z
    .string()
    .trim()
    .min(1)
    .max(100)
    .optional()
    .describe("The one provider behind a gateway that may serve it"),
});

const loadProfileSchema = z.strictObject({
  context_length: contextLength.optional(),
  gpu_offload: z
    .union([keyword(["max", "off"]), z.number().min(0).max(1)], {
      error: 'must be "max", "off" or a share of the layers from 0 to 1',
    })
    .optional(),
  flash_attention: z.boolean().optional(),
  eval_batch_size: count(1, 1_000_000).optional(),
  offload_kv_cache_to_gpu: z.boolean().optional(),
});

const timeOfDay = z
  .string()
  .trim()
  .regex(/^(([01]?\d|2[0-3]):[0-5]\d|24:00)$/, "must be a time of day such as 22:30");

function isTimeZone(name: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone: name }));
  } catch {
    return false;
  }
}

const restrictedHoursSchema = z.strictObject({
  time_zone: z.string().trim().refine(isTimeZone, "must be a time zone such as Europe/Berlin"),
  windows: z.array(
    z
      .strictObject({
        days: z
          .array(keyword(WEEKDAYS))
          .min(1)
          .default([...WEEKDAYS])
          .describe("The days on which the window opens"),
        from: timeOfDay,
        to: timeOfDay.describe("A time before `from` is on the next day"),
      })
      .refine(
        ({ from, to }) => from.padStart(5, "0") !== to.padStart(5, "0"),
        "opens and closes at the same time: for a whole day write 00:00 to 24:00",
      ),
  ),
  grace_minutes: count(0, 1440).default(10).describe("How long turns in progress may go on"),
  unload: z.boolean().default(false).describe("Unload the models once the games have paused"),
});

function isServerAddress(text: string): boolean {
  const url = URL.parse(text);
  if (!url || !["http:", "https:"].includes(url.protocol)) return false;
  return !(url.username || url.password || url.search || url.hash);
}

export const baseUrlSchema = z
  .string()
  .trim()
  .refine(
    isServerAddress,
    "must be an http or https address such as http://localhost:8080/v1, with no password or query",
  );

/** A refinement and not a pattern, so that its error does not quote a key pasted in its place. */
export const keyEnvSchema = z
  .string()
  .trim()
  .refine(
    (name) => /^[A-Z_][A-Z0-9_]*$/.test(name),
    "must be the name of a variable, such as MY_API_KEY, not the key",
  );

export const serverSchema = z
  .strictObject({
    name: z
      .string()
      .trim()
      .normalize()
      .regex(
        /^[^/\p{Cc}]{1,64}$/u,
        "must be 1 to 64 characters, with no slash or control character",
      ),
    kind: keyword(SERVER_KINDS),
    base_url: baseUrlSchema.optional(),
    provider: z.string().trim().optional().describe("For kind pi. Default: the server's name"),
    key_env: keyEnvSchema.optional().describe("The environment variable that holds the key"),
    games_at_once: count(1, 4096).optional(),
    models: z.array(catalogueModelSchema).default([]),
    profiles: z.record(z.string(), loadProfileSchema).default({}),
    restricted_hours: restrictedHoursSchema.optional(),
  })
  .superRefine((server, context) => {
    const refuse = (field: string, message: string): void =>
      context.addIssue({ code: "custom", path: [field], message });
    const hasAddress = server.kind !== "pi" && server.kind !== "dry-run";
    if (hasAddress && !server.base_url) refuse("base_url", `is needed for kind ${server.kind}`);
    if (!hasAddress && server.base_url) refuse("base_url", `is not used by kind ${server.kind}`);
    if (server.kind === "dry-run") refuse("kind", "dry-run is built in, and needs no entry");
    const provider = server.kind === "pi" && (server.provider ?? server.name);
    const name = server.name.toLowerCase();
    if (RESERVED_NAMES.includes(name) || (BUILTIN_PROVIDERS.includes(name) && provider !== name)) {
      refuse("name", `${JSON.stringify(name)} is taken by a built-in player or provider`);
    }
    if (server.provider && server.kind !== "pi") refuse("provider", "is only for kind pi");
    if (Object.keys(server.profiles).length > 0 && server.kind !== "lmstudio") {
      refuse("profiles", "are only for kind lmstudio: other servers load their own models");
    }
  });

export type ServerInput = z.input<typeof serverSchema>;
export type Server = z.output<typeof serverSchema>;
export type CatalogueModel = z.output<typeof catalogueModelSchema>;
export type LoadProfile = z.output<typeof loadProfileSchema>;
export type RestrictedHours = z.output<typeof restrictedHoursSchema>;
