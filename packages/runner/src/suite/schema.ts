/**
 * A suite: which models play which games. It names servers but has no place for an address, a key
 * or a command, so a stranger's suite is safe to run.
 */
import { samplingSchema, THINKING_LEVELS, TOOL_MODES } from "@lgeneral-bench/models/internal";
import { keyword } from "@lgeneral-bench/scenarios/internal";
import { PROTOCOLS } from "@lgeneral-bench/scorer";
import { PROTOCOL_NAMES, TRACK_NAMES } from "@lgeneral-bench/scorer/internal";
import { z } from "zod";

export const SUITE_FORMAT = 1;
const MAX_SEEDS = 100_000;
const MAX_SCALE_GAMES = 2000;

const name = z.string().trim().normalize().min(1).max(300);
const seed = z.int().min(0);
const seedCount = z.int().min(0).max(MAX_SEEDS);
const aggression = z.int().min(-2).max(2);

const onOrOff = keyword(["on", "off"]).optional();

const suiteVariantSchema = z.strictObject({
  briefing: z
    .union([name, z.strictObject({ text: z.string().min(1) })])
    .optional()
    .describe("Takes the place of the rules: a .md or .txt file beside the suite, or its text"),
  notes: onOrOff.describe("Whether notes are carried from turn to turn"),
  odds: onOrOff.describe("Whether attacks are listed with their odds"),
  moves: onOrOff.describe("Whether the hexes that a unit can reach are listed"),
  history: z.int().min(0).optional().describe("How many earlier turns stay in the conversation"),
});

export const suiteModelSchema = z.strictObject({
  server: name.optional().describe("A server of yours, a provider that pi knows, or dry-run"),
  model: name.describe("The model's id on that server or, with no server, provider/id"),
  load_profile: name.optional().describe("One of the server's load profiles"),
  thinking: keyword(THINKING_LEVELS).optional(),
  tool_mode: keyword(TOOL_MODES).optional(),
  context_length: z.int().min(256).optional(),
  sampling: samplingSchema.optional(),
  variant: suiteVariantSchema.optional().describe("Changes what it is told. It then takes no rank"),
  name: name.optional().describe("What tables call it"),
  enabled: z.boolean().default(true),
});

const freshArenaSchema = z.strictObject({
  level: z.literal([1, 2, 3]),
  seed,
  size: z.strictObject({ width: z.int().min(3), height: z.int().min(3) }).optional(),
});

const LADDER_FIELDS = ["full", "n_arena", "n_poland", "tracks"] as const;
/** A protocol that adapts chooses these itself. */
const NOT_ON_A_SCALE = [...LADDER_FIELDS, "side", "opponent", "round_robin", "turn_limit"] as const;
const SCENARIO_FIELDS = ["seeds", "opponents", "aggression", "scenario_hash"] as const;

const suiteScenarioSchema = z
  .strictObject({
    protocol: keyword(PROTOCOL_NAMES).optional(),
    scenario: z
      .union([name, z.record(z.string(), z.unknown())])
      .optional()
      .describe("A name, a path from the suite's folder, or a whole scenario"),
    fresh: freshArenaSchema.optional().describe("A generated arena"),
    scenario_hash: z.string().optional().describe("Refuse to play any other content"),

    full: z.boolean().optional().describe("The full table's seeds instead of the quick one's"),
    n_arena: seedCount.optional(),
    n_poland: seedCount.optional(),
    tracks: z.array(keyword(TRACK_NAMES)).min(1).optional(),
    games: z
      .int()
      .min(1)
      .max(MAX_SCALE_GAMES)
      .optional()
      .describe("How many games to play, in a protocol that adapts, such as rated"),

    side: name.optional().describe("The side that the models play. Default: each in turn"),
    seed: seed.optional().describe("The first seed. Default 1"),
    seeds: z
      .union([seedCount.min(1), z.array(seed).min(1).max(MAX_SEEDS)])
      .optional()
      .describe("How many seeds, or a list of them. Default 1"),
    opponent: z
      .union([name, suiteModelSchema])
      .optional()
      .describe("bot/cpu, bot/search, bot/master, bot/random, or a model"),
    aggression: aggression.optional().describe("The opponent's, from -2 to 2"),
    opponents: z
      .record(name, z.strictObject({ player: name.optional(), aggression: aggression.optional() }))
      .optional()
      .describe("By side, the built-in player and its aggression"),
    round_robin: z.boolean().optional().describe("The models also play each other"),
    turn_limit: z.int().min(0).optional().describe("0 is the scenario's own"),
    max_turn_seconds: z.number().positive().max(1_000_000).optional(),
  })
  .superRefine((item, context) => {
    const refuse = (path: string[], message: string): void =>
      context.addIssue({ code: "custom", path, message });
    if ([item.protocol, item.scenario, item.fresh].filter(Boolean).length !== 1) {
      refuse([], "needs exactly one of protocol, scenario and fresh");
    }
    for (const field of item.protocol ? SCENARIO_FIELDS : LADDER_FIELDS) {
      const owner = item.protocol ? "a scenario, not a protocol" : "a protocol, not a scenario";
      if (item[field] !== undefined) refuse([field], `goes with ${owner}`);
    }
    const protocol = item.protocol && PROTOCOLS[item.protocol];
    for (const field of protocol?.scale ? NOT_ON_A_SCALE : []) {
      if (item[field])
        refuse([field], `cannot go with protocol ${item.protocol}, which chooses its own games`);
    }
    if (item.games !== undefined && !protocol?.scale) {
      refuse(["games"], "goes with a protocol that adapts, such as rated");
    } else if ((item.games ?? 0) % (protocol?.tracks[0]?.sides.length ?? 1) !== 0) {
      refuse(["games"], "must be even, since each battle is played from both sides");
    }
    if (Array.isArray(item.seeds) && item.seed !== undefined) {
      refuse(["seed"], "cannot go with a list of seeds");
    }
  });

export const suiteSchema = z
  .strictObject({
    $schema: z.string().optional(),
    format: z.literal(SUITE_FORMAT).default(SUITE_FORMAT),
    name: name.optional(),
    description: z.string().optional(),
    schedule: keyword(["parallel", "sequential"])
      .default("parallel")
      .describe("All servers at once, each up to its limit (default), or one game at a time"),
    variant: suiteVariantSchema
      .optional()
      .describe("For all its models and your own agents, though not for opponents"),
    models: z.array(suiteModelSchema).default([]),
    scenarios: z.array(suiteScenarioSchema).min(1),
  })
  .meta({ title: "LGeneral-bench suite" });

export type Suite = z.output<typeof suiteSchema>;
/** A suite as a file or a caller may state it. */
export type SuiteInput = z.input<typeof suiteSchema>;
export type SuiteModel = z.output<typeof suiteModelSchema>;
export type SuiteVariant = z.output<typeof suiteVariantSchema>;
export type SuiteScenario = z.output<typeof suiteScenarioSchema>;

/** The content of suite.schema.json. */
export function suiteJsonSchema(): object {
  return z.toJSONSchema(suiteSchema, { io: "input" });
}
