/** A line of results.jsonl: one attempt at one game, seen from the side that `model` played. */
import { z } from "zod";
import { gameMetricsSchema } from "./metrics.js";
import { priceSchema } from "./usage.js";
import { describeVariant, entryVariantSchema } from "./variant.js";

export const RESULT_FORMAT = 1;
/** Rises with any change to the engine's value function or to its fresh dice. The engine keeps the earlier ones. */
export const LUCK_VERSION = 2;

/** The model answered but did not play. These score 0. */
const DNF_STATUSES = ["dnf_exit", "stalled", "timeout"] as const;
/** Not the model's doing. The game has no score, and continues later. */
const UNSCORED_STATUSES = ["api_error", "error"] as const;
const STATUSES = ["finished", ...DNF_STATUSES, ...UNSCORED_STATUSES] as const;
export type Status = (typeof STATUSES)[number];

export const OUTCOMES = ["win", "draw", "loss", "dnf"] as const;
export type GradedOutcome = (typeof OUTCOMES)[number];

const count = z.int().min(0);
const name = z.string().min(1);

/** Who sent an entry's games to a public board. */
export const submissionSchema = z.object({
  /** A hash of the games that were sent. With `by`, it keeps a rerun of one model apart. */
  id: name,
  by: name.max(80),
  link: z
    .url({ protocol: /^https?$/ })
    .max(500)
    .optional(),
  date: z.iso.date(),
  /** The submitter's own price for the model. It applies to these games alone. */
  price: priceSchema.optional(),
});
export type Submission = z.infer<typeof submissionSchema>;

/** With `model`, all that tells one entry from another. What does not apply is null. */
export const entrySchema = z.object({
  /** The server's name, never its address. */
  server: z.string().nullable(),
  /** `pi` is ranked; `dummy` and `bot` are the reference players; others are ranked apart. */
  agent: name,
  thinking: z.string().nullable(),
  tool_mode: z.string().nullable(),
  context_length: count.nullable(),
  /** Only the settings that were given, such as `temperature`. */
  sampling: z.record(z.string(), z.unknown()),
  /** The one provider behind a gateway that was allowed to serve it. */
  upstream: name.optional(),
  /** `subscription` for Anthropic's, with which the prompt has one more line. */
  login: name.optional(),
  /** A label for tables. It plays no part in telling entries apart. */
  display_name: z.string().optional(),
  /** Of an agent of the user's own: the version that its author gave it. */
  agent_version: name.optional(),
  /** Of a command: a hash of its line and of the files that the line names. */
  agent_hash: name.optional(),
  submission: submissionSchema.optional(),
  variant: entryVariantSchema.optional(),
});
export type Entry = z.infer<typeof entrySchema>;

/** The prompt of the first release. Its entries had their ids before there was a second. */
export const FIRST_PROMPT = "f5bbfc671898";

/** What the benchmark itself brings to a player. When it changes, the player is another entry. */
const playerVersionsSchema = z.object({
  /**
   * A hash of the frozen prompt, the same for every scenario, agent, tool mode and variant.
   * Null for the reference players, which read none.
   */
  prompt: z.string().nullable().optional(),
  /** By name, such as `bot/search`, the version of each built-in player that is past its first. */
  players: z.record(z.string(), z.int().min(2)).optional(),
});
export type PlayerVersions = z.infer<typeof playerVersionsSchema>;

const opponentSchema = z.object({
  /** `bot/cpu`, `bot/search`, `bot/master`, `bot/random`, `human` or a model. */
  model: name,
  /** Of a built-in player, where the game sets one. */
  aggression: z.number().nullable(),
  /** Of a model. */
  entry: entrySchema.optional(),
  /** Left out for first versions. */
  versions: playerVersionsSchema.optional(),
});
export type Opponent = z.infer<typeof opponentSchema>;

/** Limits set by a suite or flag; null for the scenario's and the protocol's own. */
const limitsSchema = z.object({
  turns: count.nullable(),
  turn_seconds: z.number().positive().nullable(),
});
export type Limits = z.infer<typeof limitsSchema>;

const versionsSchema = z.object({
  /** Null outside a protocol. */
  protocol: z.int().nullable(),
  rules: z.int(),
  prompt: playerVersionsSchema.shape.prompt.unwrap(),
  /** Where `model` is a built-in player. */
  players: playerVersionsSchema.shape.players,
  /** A hash of the scenario as played. */
  scenario: name,
  /** The release that played the game. It separates no tables. */
  harness: z.string(),
  /** The value function behind `luck_adjusted_points`. It separates no tables. */
  luck: z.int().optional(),
});

const sideFactsSchema = z.object({
  units: count,
  strength: count,
  objectives: count,
  prestige: z.int(),
  units_lost: count,
  strength_lost: count,
  units_destroyed: count,
  strength_destroyed: count,
});
export type StoredSideFacts = z.infer<typeof sideFactsSchema>;
export const FACT_NAMES = sideFactsSchema.keyof().options;

/** By side. */
export const factsSchema = z.record(z.string(), sideFactsSchema);
export type Facts = z.infer<typeof factsSchema>;

/** The engine's `result`. */
export const engineResultSchema = z.object({
  label: z.string(),
  message: z.string(),
  winner: z.string().nullable(),
  /** By side; the winner's allies win with it. The first release stored none. */
  outcomes: z.record(z.string(), z.enum(["win", "loss", "draw"])).optional(),
  turn: count,
  sides: factsSchema,
});
export type EngineResult = z.infer<typeof engineResultSchema>;

const gameResult = z.object({
  format: z.literal(RESULT_FORMAT),
  id: name,
  model: name,
  /** Both are null for a game on a scenario of the user's choice. */
  protocol: name.nullable(),
  track: name.nullable(),
  scenario: name,
  side: name,
  seed: count,
  status: z.enum(STATUSES),
  /** Null if the game is not scored. */
  outcome: z.enum(OUTCOMES).nullable(),
  /** Null if the game is not scored, or no points table covers it. */
  points: z.number().min(0).max(1).nullable(),

  entry: entrySchema,
  opponent: opponentSchema,
  limits: limitsSchema,
  versions: versionsSchema,
  /** Each side before the first order; null if the game never started. */
  start: factsSchema.nullable(),
  /** Null unless the game was played to its result. */
  result: engineResultSchema.nullable(),
  /** The scenario's points table, unless a protocol's track or the scenario's name gives it. */
  points_table: z.record(z.string(), z.object({ won: z.number(), lost: z.number() })).optional(),
  metrics: gameMetricsSchema,
  /** ISO 8601. */
  started_at: z.string(),
  ended_at: z.string(),

  /** The `--seed` that a protocol's seeds count up from, where it is not 1. */
  first_seed: count.optional(),
  /** Where the protocol adapts, the level or size that the game was played at. */
  level: z.int().min(1).optional(),
  run: z.string().optional(),
  /** The id that the game's record is stored under, where two models' lines share one. */
  record: z.string().optional(),
  /** The opposing model did not finish, which wins the game. */
  forfeit: z.boolean().optional(),
  /** The name that the server answered under. */
  served_model: z.string().optional(),
  /** The providers behind a gateway that served its replies. */
  upstreams: z.array(z.string()).optional(),
  /** The model's own sampling settings, where they had to be sent for the server to use them. */
  own_sampling: z.record(z.string(), z.number()).optional(),
  /** Why the status is not `finished`. */
  error: z.object({ code: z.string(), message: z.string() }).optional(),
  /** Played against the stand-in server. It appears in no table. */
  dry_run: z.boolean().optional(),
  /** `points` less the luck of the dice. It is not clipped, so it may lie outside 0 to 1. */
  luck_adjusted_points: z.number().optional(),
});
export type GameResult = z.infer<typeof gameResult>;

/** A line that contradicts itself would count as played and add nothing, or the reverse. */
function checkGrade(game: GameResult, context: z.RefinementCtx): void {
  const refuse = (field: string, message: string): void =>
    context.addIssue({ code: "custom", path: [field], message });
  const { status, outcome, points } = game;
  const scored = isScored(status);
  if ((outcome === null) === scored || (outcome === "dnf") !== isDnf(status))
    refuse("outcome", `it does not go with the status ${status}`);
  if (!scored && points !== null) refuse("points", "a game that is not scored has none");
  if (scored && points === null && game.protocol !== null && game.limits.turns === null)
    refuse("points", "a scored game of a protocol must have some");
}

/** Compiled at its first use, since checking each line is most of the work on a large folder. */
export const gameResultSchema: z.ZodType<GameResult> = z.lazy(() =>
  z.compile(gameResult.superRefine(checkGrade)),
);

/** Null where the game has none that this release can verify. Every version has the same mean. */
export function adjustedPoints({ luck_adjusted_points, versions }: GameResult): number | null {
  const { luck = 0 } = versions;
  return luck >= 1 && luck <= LUCK_VERSION ? (luck_adjusted_points ?? null) : null;
}

/** Whether a game with this status is over for good. Otherwise it is still owed. */
export function isScored(status: Status): boolean {
  return status !== "api_error" && status !== "error";
}

export function isDnf(status: Status): boolean {
  return status !== "finished" && isScored(status);
}

/** The reference players that ship, weakest first. */
export const REFERENCE_MODELS = [
  "dummy/dummy",
  "bot/random",
  "bot/cpu",
  "bot/search",
  "bot/master",
] as const;

/** `dummy/dummy` and `bot/*` are shown beside the models and take no rank. */
export function isReferenceModel(model: string): boolean {
  return model === "dummy/dummy" || model.startsWith("bot/");
}

/** The entry of a player that has no server and no settings. */
export function plainEntry(agent: string): Entry {
  return {
    server: null,
    agent,
    thinking: null,
    tool_mode: null,
    context_length: null,
    sampling: {},
  };
}

/** Equal for two players exactly when their model and settings are the same. */
export function settingsKey(model: string, entry: Entry): string {
  if (isReferenceModel(model)) return model;
  const sampling = Object.entries(entry.sampling).sort(([a], [b]) => (a < b ? -1 : 1));
  const { server, agent, thinking, tool_mode, context_length } = entry;
  const settings = [model, server, agent, thinking, tool_mode, context_length, sampling];
  // What few entries have joins the key only where it is set, so stored games keep their ids.
  const rare = Object.entries({
    submission: entry.submission && [entry.submission.by, entry.submission.id],
    variant: describeVariant(entry.variant) || undefined,
    agent_version: entry.agent_version,
    agent_hash: entry.agent_hash,
    upstream: entry.upstream,
    login: entry.login,
  }).filter(([, value]) => value !== undefined);
  return JSON.stringify([...settings, ...rare]);
}

/** A result, or its opponent. */
export interface EntryRef {
  model: string;
  entry?: Entry;
  versions?: PlayerVersions;
}

/** Each version that is not the first, in words. */
export function laterVersions({ prompt, players = {} }: PlayerVersions = {}): string[] {
  const builtIn = Object.entries(players).map(([name, version]) => `${name} version ${version}`);
  return [...(prompt && prompt !== FIRST_PROMPT ? [`prompt ${prompt}`] : []), ...builtIn.sort()];
}

/** Equal for two players exactly when they are one entry, at one version of its prompt or its code. */
export function entryKey({ model, entry, versions }: EntryRef): string {
  return [entry ? settingsKey(model, entry) : model, ...laterVersions(versions)].join("\n");
}

/** An opposing model reads the game's own prompt, unless the result says otherwise. */
export function opponentOf({ opponent, versions: { prompt } }: GameResult): EntryRef {
  const reads = opponent.entry !== undefined && !isReferenceModel(opponent.model);
  return reads ? { versions: { prompt }, ...opponent } : opponent;
}
