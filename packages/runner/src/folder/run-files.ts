/** The files of a run: its plan, the commands given to it, and the progress of its games. */
import { entrySchema, gameMetricsSchema, priceSchema } from "@lgeneral-bench/scorer/internal";
import { z } from "zod";

export const RUN_FORMAT = 1;
const format = z.literal(RUN_FORMAT);
const count = z.int().min(0);

const runPlayerSchema = z.object({
  model: z.string(),
  entry: entrySchema,
  /** As known when the run was last started. */
  price: priceSchema.nullable(),
});
export type RunPlayer = z.infer<typeof runPlayerSchema>;

const runGameSchema = z.object({
  id: z.string(),
  /** An index into `players`. */
  player: count,
  /** A built-in player's name, or another of `players` with the id of its own result. */
  opponent: z.union([z.string(), z.object({ player: count, id: z.string() })]),
  protocol: z.string().nullable(),
  track: z.string().nullable(),
  scenario: z.string(),
  side: z.string(),
  seed: count,
  turns: count,
  /** Where the protocol adapts. While it is null, the opponent and the turns are only guesses. */
  level: count.nullable().optional(),
});
export type RunGame = z.infer<typeof runGameSchema>;

/** What a run may be told that is safe in a folder that others will see. */
export const runSettingsSchema = z.object({
  /** Who started it. Anyone can write this, so act only on `localOrigin`. */
  origin: z.string().optional(),
  /** Games at once, in all. It is also the limit of each server that states none. */
  parallel: z.int().min(1).optional(),
  /** Only every `count`th game, starting with number `index`, from 1. */
  shard: z.object({ index: z.int().min(1), count: z.int().min(1) }).optional(),
  /** Only each model's first game. */
  smoke: z.boolean().optional(),
  /** The context length to load models with, on LM Studio. */
  loadContext: z.int().min(1).optional(),
  /** How long a server that gives no answer is tried again before its games are left owed. */
  outageMinutes: z.number().min(0).optional(),
  /** Add seeds until a sequential test separates the two models, or each has played so many games. */
  untilDecided: z.object({ maxGames: z.int().min(1) }).optional(),
  /** How one call to a model is retried. */
  patience: z
    .object({ retries: z.number(), retry_seconds: z.number(), no_progress_seconds: z.number() })
    .partial()
    .optional(),
});
export type RunSettings = z.infer<typeof runSettingsSchema>;

/** run.json */
export const runPlanSchema = z.object({
  format,
  id: z.string(),
  name: z.string(),
  started_at: z.string(),
  /** Checked only when the run is resumed. */
  suite: z.unknown(),
  settings: runSettingsSchema,
  /** It needs something that the folder does not hold, such as an address or a command. */
  needs: z.array(z.enum(["endpoint", "command", "agents", "queue"])),
  players: z.array(runPlayerSchema),
  games: z.array(runGameSchema),
});
export type RunPlan = z.infer<typeof runPlanSchema>;

export const CONTROL_COMMANDS = ["pause", "resume", "cancel", "skip", "retry"] as const;
export type ControlCommand = (typeof CONTROL_COMMANDS)[number];

/** A line of control.jsonl. `start` is the run's own command, which lifts every earlier one. */
export const controlLineSchema = z.object({
  format,
  time: z.string(),
  command: z.enum(["start", ...CONTROL_COMMANDS]),
  /** Absent for the whole run. */
  game: z.string().optional(),
  reason: z.string().optional(),
  /** In dollars; null lifts it. A line without one leaves it as it was. */
  budget: z.number().nullable().optional(),
});
export type ControlLine = z.infer<typeof controlLineSchema>;

/** `message` gives the cause and the remedy in words that suit a terminal and a page alike. */
const faultSchema = z.object({ code: z.string(), message: z.string() });
export type Fault = z.infer<typeof faultSchema>;

const gameProgressSchema = z.object({
  state: z.enum(["running", "queued", "failed"]),
  turn: count,
  /** The standing at the start of each turn, from 0 to 1. */
  trend: z.array(z.number()),
  points: z.number().nullable(),
  turn_started_at: z.string().nullable(),
  /** Of the turns that have ended, with the tokens of the one in progress. */
  metrics: gameMetricsSchema,
  /** In dollars, both models together; null at an unknown price. */
  spend: z.number().nullable(),
  message: z.string().nullable(),
  /** What it is waiting out, or has stopped on. */
  fault: z.string().optional(),
  time: z.string(),
});
export type GameProgress = z.infer<typeof gameProgressSchema>;

const serverProgressSchema = z.object({
  name: z.string(),
  state: z.enum(["idle", "playing", "checking", "loading", "restricted", "backing_off", "stopped"]),
  games_at_once: count,
  message: z.string().nullable(),
  /** When a restriction or a back-off ends. */
  until: z.string().nullable(),
  seconds_left: z.number().nullable(),
});
export type ServerProgress = z.infer<typeof serverProgressSchema>;

/** A file in progress/, named for the command that writes it. It outlives the command. */
export const runProgressSchema = z.object({
  format,
  time: z.string(),
  /** The games that have begun and are not scored. */
  games: z.record(z.string(), gameProgressSchema),
  servers: z.array(serverProgressSchema),
  /** By index of player: why it cannot go on. */
  stopped: z.record(z.string(), z.string()),
  fault: faultSchema.optional(),
  seconds_left: z.number().nullable(),
});
export type RunProgress = z.infer<typeof runProgressSchema>;

/** A line of tool-modes.jsonl: what `auto` was found to be for an entry. */
export const toolModeSchema = z.object({
  format,
  entry: z.string(),
  tool_mode: z.enum(["native", "text", "schema"]),
});
