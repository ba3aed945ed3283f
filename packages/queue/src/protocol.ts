/** What a run and a worker say to each other. Nothing in it can name an address, a key, a path or a command. */
import { type GatePoint, type PlayEvent, PROMPT_HASH } from "@lgeneral-bench/harness";
import { playerVersions, RULES_VERSION } from "@lgeneral-bench/launcher";
import {
  type Bound,
  type Charge,
  samplingSchema,
  THINKING_LEVELS,
  TOOL_MODES,
} from "@lgeneral-bench/models/internal";
import type { Job } from "@lgeneral-bench/runner";
import { scenarioSchema } from "@lgeneral-bench/scenarios";
import { entrySchema, entryVariantSchema } from "@lgeneral-bench/scorer/internal";
import { z } from "zod";
import type { NeededServers } from "./connection.js";

/** Both ends must agree on this, or a result would name a game that was not the one played. */
export function releaseTag(): string {
  const players = Object.entries(playerVersions()).map((player) => player.join(" "));
  return ["queue 2", `rules ${RULES_VERSION}`, `prompt ${PROMPT_HASH}`, ...players].join(", ");
}

/** The data of a BullMQ job. It only says whom to call, so one that outlives its run does no harm. */
export const ticketSchema = z.object({ peer: z.string(), line: z.string() });
export type Ticket = z.infer<typeof ticketSchema>;

const choice = z.object({
  server: z.string(),
  id: z.string(),
  thinking: z.enum(THINKING_LEVELS).optional(),
  tool_mode: z.enum(TOOL_MODES).optional(),
  context_length: z.int().optional(),
  sampling: samplingSchema.optional(),
  load_profile: z.string().optional(),
  load_context: z.int().optional(),
  exact: z.boolean().optional(),
  patience: z.record(z.string(), z.number()).optional(),
});

const player = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("bot"), name: z.templateLiteral(["bot/", z.string()]) }),
  z.object({ kind: z.literal("dummy") }),
  z.object({ kind: z.literal("model"), choice, entry: entrySchema }),
]);

export function routeOf({ players }: Pick<Job, "players">): NeededServers {
  const servers = Object.values(players).flatMap((player) =>
    player.kind === "model" ? player.choice.server : [],
  );
  return [...new Set(servers)].sort();
}

export const GAME_FILE_NAMES = ["transcript", "record"] as const;

/** A game's file is to hold its first `offset` bytes, and then `text`. */
export const patchSchema = z.object({
  file: z.enum(GAME_FILE_NAMES),
  offset: z.int().min(0),
  text: z.string(),
});
export type Patch = z.infer<typeof patchSchema>;

const variant = entryVariantSchema.extend({ briefing: z.object({ text: z.string() }).optional() });

export const requestSchema = z.discriminatedUnion("method", [
  z.object({ method: z.enum(["describe", "confirm", "load", "check"]), choice }),
  z.object({ method: z.literal("listModels"), server: z.string() }),
  /** Answered with the server as it now is, if the worker's file has changed it from `known`. */
  z.object({ method: z.literal("serverNews"), server: z.string(), known: z.unknown() }),
  z.object({ method: z.literal("unload"), server: z.string(), ids: z.array(z.string()) }),
  z.object({
    method: z.literal("play"),
    job: z.object({
      scenario: scenarioSchema,
      seed: z.int().min(0),
      players: z.record(z.string(), player),
      variants: z.record(z.string(), variant).optional(),
      turn_seconds: z.number().nullable(),
    }),
    /** By name, each server as the run knows it. */
    servers: z.record(z.string(), z.unknown()),
    /** How many patches make up the game so far. The worker asks for each in turn. */
    pieces: z.int().min(0),
  }),
]);
export type Request = z.infer<typeof requestSchema>;

export type FromRun =
  | { type: "request"; release: string; request: unknown }
  /** The answer to a `next`. */
  | { type: "piece"; patch: unknown }
  /** The answer to a `gate`. */
  | { type: "pass" }
  /** The answer to an `allow`. */
  | { type: "allowed"; output: number | null }
  | { type: "stop" };

export type FromWorker =
  | { type: "ready" }
  | { type: "next" }
  | { type: "files"; patches: Patch[] }
  | { type: "event"; event: PlayEvent }
  | { type: "gate"; at: GatePoint }
  /** The calls of a `Meter`. A check has no side. */
  | { type: "allow"; side?: string; bound: Bound }
  | { type: "charge"; side?: string; charge: Charge }
  | { type: "answer"; value: unknown }
  /** Without a `code`, the worker is at fault or is leaving, and another may do the job. */
  | { type: "failure"; message: string; code?: string; usage?: boolean };
