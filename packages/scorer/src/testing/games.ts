/** Results that no one played, with every field filled in. */
import { emptyTurnMetrics, sumTurns } from "../metrics.js";
import {
  PROTOCOLS,
  type ProtocolGame,
  protocolGames,
  type SeedCounts,
  TABLE_SEEDS,
} from "../protocol.js";
import {
  type Entry,
  type GameResult,
  isReferenceModel,
  LUCK_VERSION,
  plainEntry,
} from "../result.js";

export type GameSketch = Partial<Omit<GameResult, "entry" | "versions">> & {
  entry?: Partial<Entry>;
  versions?: Partial<GameResult["versions"]>;
};

const FACTS = {
  units: 2,
  strength: 15,
  objectives: 1,
  prestige: 0,
  units_lost: 2,
  strength_lost: 20,
  units_destroyed: 2,
  strength_destroyed: 20,
};

const TOKENS = { input: 2000, cached: 6000, cache_write: 0, output: 500, reasoning: 200 };
const METRICS = sumTurns(
  Array.from({ length: 10 }, (_, turn) => ({
    ...emptyTurnMetrics(turn + 1),
    ...{ steps: 2, calls: 2, orders: 5, seconds: 20, tokens: TOKENS },
  })),
);

function outcomeOf(points: number | null): GameResult["outcome"] {
  if (points === 0.5) return "draw";
  return (points ?? 0) > 0.5 ? "win" : "loss";
}

/** A finished game of L1, but for what the sketch says. Its rules version, 0, matches no real game. */
export function madeUpGame(sketch: GameSketch = {}): GameResult {
  const { model = "made-up/model", track = "L1", side = "axis", seed = 1, points = 0.5 } = sketch;
  const { entry, versions, ...rest } = sketch;
  const reference = isReferenceModel(model);
  const outcome = outcomeOf(points);
  const other = side === "axis" ? "allies" : "axis";
  const winner = outcome === "draw" ? null : outcome === "win" ? side : other;
  const sides = { axis: FACTS, allies: FACTS };
  const against = sketch.opponent?.model;
  const identity = [model, sketch.protocol, track, sketch.scenario, side, seed, against];
  const settings = [...Object.values(entry ?? {}), ...Object.values(versions ?? {})].map((value) =>
    typeof value === "object" ? JSON.stringify(value) : value,
  );
  return {
    format: 1,
    id: [...identity, ...settings].join("-").replace(/[^\w-]/g, "_"),
    model,
    protocol: "open",
    track,
    scenario: PROTOCOLS.open.tracks.find(({ name }) => name === track)?.scenario ?? "Benchmark",
    side,
    seed,
    status: "finished",
    outcome,
    points,
    entry: { ...plainEntry(reference ? "bot" : "pi"), ...entry },
    opponent: { model: "bot/cpu", aggression: 1 },
    limits: { turns: null, turn_seconds: null },
    versions: {
      protocol: 1,
      rules: 0,
      prompt: reference ? null : "made-up",
      scenario: `made-up-${track}`,
      harness: "0",
      luck: LUCK_VERSION,
      ...versions,
    },
    start: sides,
    result: { label: "units", message: "", winner, turn: 10, sides },
    metrics: METRICS,
    started_at: "2027-01-01T00:00:00.000Z",
    ended_at: "2027-01-01T00:05:00.000Z",
    ...rest,
  };
}

/** The games of the open protocol, each as `sketch` has it. */
export function madeUpLadder(
  sketch: GameSketch | ((game: ProtocolGame) => GameSketch),
  seeds: SeedCounts = TABLE_SEEDS.quick,
  firstSeed?: number,
): GameResult[] {
  return protocolGames(PROTOCOLS.open, seeds, firstSeed).map((game) => {
    const own = typeof sketch === "function" ? sketch(game) : sketch;
    return madeUpGame({ track: game.track.name, side: game.side, seed: game.seed, ...own });
  });
}
