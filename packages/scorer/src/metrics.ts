/** What is measured in each turn of a model, and how turns add up to a game. */
import { z } from "zod";

const count = z.int().min(0);

/** Only `end_turn` is clean; with any other ending, the turn was ended for the model. */
export const TURN_ENDINGS = [
  "end_turn",
  "no_tool_calls",
  "refusal",
  "stalled",
  "step_limit",
  "time_limit",
  /** The game ended on one of the model's orders. It counts as clean. */
  "game_over",
] as const;
export type TurnEnding = (typeof TURN_ENDINGS)[number];

const billedSchema = z.object({
  /** Input billed at the full price: neither read from a cache nor written to one. */
  input: count,
  /** Input read from the provider's cache. */
  cached: count,
  /** Input written to the provider's cache. */
  cache_write: count,
  /** All output, reasoning included. */
  output: count,
});
/** The four counts that each have a price. */
export type BilledTokens = z.infer<typeof billedSchema>;

export const tokensSchema = billedSchema.extend({
  /** The part of `output` that the server reports as reasoning. */
  reasoning: count,
  /** The part that came in replies whose server reported its charge, and the sum of those charges. */
  charged: billedSchema.extend({ dollars: z.number().min(0) }).optional(),
  /** Of the rest, the parts that came with long prompts, by a size that the prompt was over. */
  over: z.record(z.string().regex(/^\d+$/), billedSchema).optional(),
});
export type Tokens = z.infer<typeof tokensSchema>;

const activity = {
  /** Replies of the model. */
  steps: count,
  /** Tool calls, refused ones included. */
  calls: count,
  /** Accepted orders, `end_turn` included. */
  orders: count,
  /** Refused calls and orders, by the code of the refusal. A call is refused at most once. */
  refused: z.record(z.string(), count),
  /** Those refusals that the model could not have foreseen. They are not illegal orders. */
  refused_unseen: count,
  /** Calls made again with the same arguments and no change of state in between. */
  repeats: count,
  /** Calls found in the text of a reply rather than among its tool calls. */
  recovered: count,
  /** How often the player was stopped and asked again, by the code of the fault or limit. */
  retries: z.record(z.string(), count).optional(),
  /** The model's own time: waiting, retrying and loading are not in it. */
  seconds: z.number().min(0),
  tokens: tokensSchema,
};

export const turnMetricsSchema = z.object({
  turn: count,
  ending: z.enum(TURN_ENDINGS),
  /** Cut by a pause or an outage, and so left out of timing figures. */
  interrupted: z.boolean(),
  ...activity,
});
export type TurnMetrics = z.infer<typeof turnMetricsSchema>;

export const gameMetricsSchema = z.object({
  /** Turns that the model has played to an ending. */
  turns: count,
  endings: z.partialRecord(z.enum(TURN_ENDINGS), count),
  /** The turns that were not interrupted, their total time, and the longest of them. */
  timed_turns: count,
  timed_seconds: z.number().min(0),
  longest_seconds: z.number().min(0),
  ...activity,
});
export type GameMetrics = z.infer<typeof gameMetricsSchema>;

type Activity = Pick<TurnMetrics, keyof typeof activity>;

export function noTokens(): Tokens {
  return { input: 0, cached: 0, cache_write: 0, output: 0, reasoning: 0 };
}

export function addTokens(a: Tokens, b: Tokens): Tokens {
  const sum: Tokens = Object.assign(addBilled(a, b), { reasoning: a.reasoning + b.reasoning });
  if (a.charged || b.charged) {
    const dollars = (a.charged?.dollars ?? 0) + (b.charged?.dollars ?? 0);
    sum.charged = { ...addBilled(a.charged, b.charged), dollars };
  }
  if (a.over || b.over) {
    const sizes = Object.keys({ ...a.over, ...b.over });
    sum.over = Object.fromEntries(
      sizes.map((size) => [size, addBilled(a.over?.[size], b.over?.[size])]),
    );
  }
  return sum;
}

function addBilled(a: BilledTokens = noTokens(), b: BilledTokens = noTokens()): BilledTokens {
  return {
    input: a.input + b.input,
    cached: a.cached + b.cached,
    cache_write: a.cache_write + b.cache_write,
    output: a.output + b.output,
  };
}

function noActivity(): Activity {
  return {
    steps: 0,
    calls: 0,
    orders: 0,
    refused: {},
    refused_unseen: 0,
    repeats: 0,
    recovered: 0,
    seconds: 0,
    tokens: noTokens(),
  };
}

/** A turn in which nothing has happened yet, to count into. */
export function emptyTurnMetrics(turn: number): TurnMetrics {
  return { turn, ending: "end_turn", interrupted: false, ...noActivity() };
}

function addCounts(total: Record<string, number>, counts: Partial<Record<string, number>>): void {
  for (const [key, value = 0] of Object.entries(counts)) {
    total[key] = (Object.hasOwn(total, key) ? (total[key] ?? 0) : 0) + value;
  }
}

/** The retry that follows an agent's own crash. */
export const AGENT_FAILED = "agent_failed";

export function withRetries(
  a: Activity["retries"],
  b: Record<string, number>,
): Record<string, number> {
  const total = { ...a };
  addCounts(total, b);
  return total;
}

/** The metrics of several games as one. */
export function sumGames(games: Iterable<GameMetrics>): GameMetrics {
  const timing = { timed_turns: 0, timed_seconds: 0, longest_seconds: 0 };
  const total: GameMetrics = Object.assign(noActivity(), timing, { turns: 0, endings: {} });
  for (const game of games) {
    total.turns += game.turns;
    total.timed_turns += game.timed_turns;
    total.timed_seconds += game.timed_seconds;
    total.longest_seconds = Math.max(total.longest_seconds, game.longest_seconds);
    total.steps += game.steps;
    total.calls += game.calls;
    total.orders += game.orders;
    total.refused_unseen += game.refused_unseen;
    total.repeats += game.repeats;
    total.recovered += game.recovered;
    total.seconds += game.seconds;
    total.tokens = addTokens(total.tokens, game.tokens);
    addCounts(total.endings, game.endings);
    addCounts(total.refused, game.refused);
    if (game.retries) total.retries = withRetries(total.retries, game.retries);
  }
  return total;
}

/** The metrics of a game, from those of its turns. */
export function sumTurns(turns: readonly TurnMetrics[]): GameMetrics {
  return sumGames(
    turns.map((turn) => {
      const timed = turn.interrupted ? 0 : turn.seconds;
      return {
        ...turn,
        turns: 1,
        endings: { [turn.ending]: 1 },
        timed_turns: turn.interrupted ? 0 : 1,
        timed_seconds: timed,
        longest_seconds: timed,
      };
    }),
  );
}

/** The number of refusals, whatever their code. */
export function countRefused(metrics: Pick<Activity, "refused">): number {
  return Object.values(metrics.refused).reduce((sum, value) => sum + value, 0);
}

export function countCleanTurns({ endings }: Pick<GameMetrics, "endings">): number {
  return (endings.end_turn ?? 0) + (endings.game_over ?? 0);
}

/** Whether the tokens say what was used. They do not if the player took turns and none were reported. */
export function hasTokens({ turns, tokens }: Pick<GameMetrics, "turns" | "tokens">): boolean {
  return turns === 0 || tokens.input + tokens.cached + tokens.cache_write + tokens.output > 0;
}
