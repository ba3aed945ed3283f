/** Puts a run's plan, commands, results and progress together into its status. Reads no file. */
import { costOf, type Entry, type GameResult, standing, type Tokens } from "@lgeneral-bench/scorer";
import { isReferenceModel, isScored } from "@lgeneral-bench/scorer/internal";
import type { Charges } from "./charges.js";
import { budgetShare, type Holds } from "./holds.js";
import type {
  GameProgress,
  RunGame,
  RunPlan,
  RunPlayer,
  RunProgress,
  ServerProgress,
} from "./run-files.js";
import {
  BUILT_IN,
  GAME_STATES,
  type GameCounts,
  type GameState,
  type GameStatus,
  type RunState,
  type RunStatus,
  type ServerStatus,
} from "./status-types.js";

/** The tokens that a turn is taken to be thought about. They follow the budgets that pi gives each level. */
const ASSUMED_THINKING: Record<string, number> = {
  minimal: 1000,
  low: 2000,
  medium: 8000,
  high: 16_000,
  xhigh: 24_000,
  max: 32_000,
};

/** What a turn is taken to use until the model has played one: two calls on a cached prompt. */
export function assumedTurn({ thinking }: Pick<Entry, "thinking">): Tokens {
  const reasoning = ASSUMED_THINKING[thinking ?? "off"] ?? 0;
  return { input: 2500, cached: 8000, cache_write: 0, output: 1500 + reasoning, reasoning };
}

export interface RunFacts {
  plan: RunPlan;
  holds: Holds;
  charges: Charges;
  results: ReadonlyMap<string, GameResult>;
  /** Oldest first. `by` is the command that wrote it, and `alive` tells whether that still runs. */
  progress: readonly (RunProgress & { by: string; alive: boolean })[];
}

export function runStatus(facts: RunFacts): RunStatus {
  const { plan, holds } = facts;
  const living = facts.progress.filter(({ alive }) => alive);
  const driven = living.length > 0;
  const speaking = driven ? living : facts.progress.slice(-1);
  const stopped = Object.assign({}, ...speaking.map((each) => each.stopped));
  const context = { ...facts, driven, stopped, begun: latestProgress(facts.progress) };
  const games = plan.games.map((game) => gameStatus(game, context));
  const counts = countStates(games);
  const state = runState(counts, holds, driven);
  const { charges } = facts;
  const unreported = charges.ended.unreported + charges.heldOutside(living.map(({ by }) => by));
  const spend = sumKnown([...games.map((game) => game.spend), charges.ended.checks, unreported]);
  return {
    id: plan.id,
    name: plan.name,
    origin: plan.settings.origin ?? null,
    started_at: plan.started_at,
    state,
    reason: holds.reason,
    fault: (state !== "done" && speaking.find(({ fault }) => fault)?.fault) || null,
    driven,
    counts,
    spend,
    unreported,
    estimate: sumKnown([spend, costToCome(plan, games)]),
    budget: budgetShare(holds, plan.settings),
    seconds_left: state === "running" ? (living.at(-1)?.seconds_left ?? null) : null,
    servers: serverStatuses(
      games,
      speaking.flatMap(({ servers }) => servers),
      driven,
    ),
    games,
  };
}

function runState(counts: GameCounts, holds: Holds, driven: boolean): RunState {
  if (counts.scored === counts.total) return "done";
  if (holds.run === "paused" || holds.run === "cancelled") return holds.run;
  return driven ? "running" : "stopped";
}

function latestProgress(all: RunFacts["progress"]): Map<string, GameProgress> {
  const latest = new Map<string, GameProgress>();
  for (const { games, alive } of all) {
    for (const [id, game] of Object.entries(games)) {
      if (game.time < (latest.get(id)?.time ?? "")) continue;
      latest.set(id, game.state === "running" && !alive ? { ...game, state: "queued" } : game);
    }
  }
  return latest;
}

interface Context extends RunFacts {
  driven: boolean;
  stopped: Record<string, string>;
  begun: ReadonlyMap<string, GameProgress>;
}

function gameStatus(game: RunGame, context: Context): GameStatus {
  const { id, protocol, track, scenario, side, seed, turns, opponent } = game;
  const player = context.plan.players[game.player] as RunPlayer;
  const rival = typeof opponent === "string" ? undefined : opponent;
  const rivalPlayer = rival && context.plan.players[rival.player];
  const result = context.results.get(id);
  const scored = result !== undefined && isScored(result.status);
  const live = scored ? undefined : context.begun.get(id);
  const fault = scored
    ? undefined
    : (context.stopped[game.player] ?? context.stopped[rival?.player ?? ""]);
  const state = scored ? "scored" : owedState(id, live, fault !== undefined, context);
  const turnStart = state === "running" && live?.turn_started_at;
  const rivalSpend = rival ? resultCost(context.results.get(rival.id), rivalPlayer) : 0;
  return {
    id,
    state,
    model: player.model,
    entry: player.entry,
    server: player.entry.server ?? (isReferenceModel(player.model) ? BUILT_IN : player.model),
    opponent: rivalPlayer?.model ?? String(opponent),
    protocol,
    track,
    scenario,
    side,
    seed,
    level: game.level,
    turn: live?.turn ?? result?.result?.turn ?? result?.metrics.turns ?? 0,
    turns,
    standing: result?.result ? standing(result.result.sides, side) : (live?.trend.at(-1) ?? null),
    trend: live?.trend ?? [],
    points: live?.points ?? result?.points ?? null,
    turn_seconds: turnStart ? (Date.now() - Date.parse(turnStart)) / 1000 : null,
    metrics: live?.metrics ?? result?.metrics ?? null,
    spend: live ? live.spend : sumKnown([resultCost(result, player), rivalSpend]),
    message: (state === "failed" ? fault : null) ?? live?.message ?? result?.error?.message ?? null,
    fault:
      (state === "failed" ? fault : null) ??
      (live ?? { fault: scored ? null : result?.error?.message }).fault ??
      null,
    status: result?.status ?? null,
    outcome: result?.outcome ?? null,
  };
}

function owedState(
  id: string,
  live: GameProgress | undefined,
  playerStopped: boolean,
  { holds, results, driven }: Context,
): GameState {
  if (live?.state === "running") return "running";
  const failed = playerStopped || (live ? live.state === "failed" : !driven && results.has(id));
  return holds.of(id) ?? (failed ? "failed" : "queued");
}

function resultCost(result: GameResult | undefined, player: RunPlayer | undefined): number | null {
  return result ? costOf(result.metrics.tokens, player?.price) : 0;
}

/** Null if any part is unknown. */
export function sumKnown(parts: readonly (number | null)[]): number | null {
  return parts.reduce<number | null>(
    (sum, part) => (sum === null || part === null ? null : sum + part),
    0,
  );
}

/** Each owed turn at what the same model's turns have cost. */
function costToCome(plan: RunPlan, games: readonly GameStatus[]): number | null {
  const tallies = plan.players.map(({ price, entry }) => ({
    price,
    entry,
    turns: 0,
    cost: 0,
    owed: 0,
  }));
  for (const [index, { player, opponent }] of plan.games.entries()) {
    const { state, turns, metrics } = games[index] as GameStatus;
    const own = tallies[player];
    if (own && metrics && metrics.turns > 0) {
      own.turns += metrics.turns;
      own.cost += costOf(metrics.tokens, own.price) ?? 0;
    }
    if (state === "scored") continue;
    const rival = typeof opponent === "string" ? undefined : tallies[opponent.player];
    for (const tally of [own, rival]) {
      if (tally) tally.owed += Math.max(0, turns - (metrics?.turns ?? 0));
    }
  }
  const toCome = tallies.map(({ price, entry, turns, cost, owed }) => {
    if (owed === 0) return 0;
    const assumed = costOf(assumedTurn(entry), price);
    return assumed === null ? null : owed * (turns > 0 ? cost / turns : assumed);
  });
  return sumKnown(toCome);
}

function countStates(games: readonly GameStatus[]): GameCounts {
  const counts = Object.fromEntries(GAME_STATES.map((state) => [state, 0])) as GameCounts;
  for (const { state } of games) counts[state]++;
  return { ...counts, total: games.length };
}

function serverStatuses(
  games: readonly GameStatus[],
  told: readonly ServerProgress[],
  driven: boolean,
): ServerStatus[] {
  const names = new Set([...games.map(({ server }) => server), ...told.map(({ name }) => name)]);
  return [...names].map((name) => {
    const all = told.filter((server) => server.name === name);
    const last = all.find(({ state }) => state !== "idle") ?? all.at(-1);
    const idle = { state: "idle", message: null, until: null, seconds_left: null } as const;
    const current = driven || last?.state === "stopped" ? last : undefined;
    const counts = countStates(games.filter(({ server }) => server === name));
    return { name, games_at_once: last?.games_at_once ?? 0, ...idle, ...current, counts };
  });
}
