/** Tries an arena by simulation: no cheap trick may score, and the computer must have a real fight. */
import type { Scenario } from "../schema.js";

/** The mean points against `cpu` that a calibrated track allows each player. */
export const CALIBRATION = {
  atMost: { idle: 0.22, random: 0.3, rush: 0.35 },
  cpu: { atLeast: 0.15, atMost: 0.85, drawsAtMost: 0.35 },
  seeds: 1000,
} as const;

interface GameResult {
  label: string;
  winner: string | null;
}

/** This package plays no game and knows no points, so the caller lends it both. */
export interface Simulator {
  /** `simulate` of `@lgeneral-bench/launcher`. */
  simulate(options: {
    scenario: Scenario;
    controls: string[];
    seed: number;
    games: number;
  }): Promise<{ results: GameResult[] }>;
  /** `ARENA_POINTS` of `@lgeneral-bench/scorer`. */
  points: Readonly<Record<string, { won: number; lost: number }>>;
}

/** A figure that a player's games must keep within a bound, as one value from 0 to 1 for each seed. */
interface Check {
  controls: string[][];
  bounds: { atMost: number; measure: (games: GameResult[]) => number }[];
}

/** The seeds played before each look at the figures. Most arenas fail at the first. */
const LOOKS = [24, 96, 384, CALIBRATION.seeds];
/** A figure passes when it is this many standard errors inside its bound. */
const MARGIN = 3;
/** Stands in for the spread of a small sample whose games all ended alike. */
const LEAST_DEVIATION = 0.08;

export async function passesTrial(scenario: Scenario, simulator: Simulator): Promise<boolean> {
  const trials = checksFor(scenario, simulator).map((check) => ({
    check,
    games: [] as GameResult[][],
  }));
  let open = trials;
  for (const seeds of LOOKS) {
    const undecided: typeof trials = [];
    for (const trial of open) {
      trial.games.push(
        ...(await play(scenario, simulator, trial.check, trial.games.length, seeds)),
      );
      const verdicts = trial.check.bounds.map(({ measure, atMost }) =>
        judge(trial.games.map(measure), atMost),
      );
      if (verdicts.includes("fails")) return false;
      if (verdicts.includes("unsure")) undecided.push(trial);
    }
    open = undecided;
  }
  return open.length === 0;
}

function checksFor({ sides }: Scenario, { points }: Simulator): Check[] {
  const pointsOf = (side: number, { label, winner }: GameResult): number =>
    points[label]?.[winner === sides[side]?.id ? "won" : "lost"] ?? Number.NaN;
  const trick = (player: keyof typeof CALIBRATION.atMost): Check => ({
    controls: [
      [player, "cpu"],
      ["cpu", player],
    ],
    bounds: [
      {
        atMost: CALIBRATION.atMost[player],
        measure: (games) => mean(games.map((game, side) => pointsOf(side, game))),
      },
    ],
  });
  const selfPlay: Check = {
    controls: [["cpu", "cpu"]],
    bounds: [
      { atMost: CALIBRATION.cpu.drawsAtMost, measure: ([game]) => Number(game?.winner === null) },
      // The two sides' points add up to 1, so a bound on each is a range for both.
      ...sides.map((_, side) => ({
        atMost: CALIBRATION.cpu.atMost,
        measure: (games: GameResult[]) => mean(games.map((game) => pointsOf(side, game))),
      })),
    ],
  };
  return [trick("idle"), selfPlay, trick("rush"), trick("random")];
}

/** For each seed after `played` up to `last`, its game under each of the check's controls. */
async function play(
  scenario: Scenario,
  { simulate }: Simulator,
  check: Check,
  played: number,
  last: number,
): Promise<GameResult[][]> {
  const games = last - played;
  const runs = await Promise.all(
    check.controls.map((controls) => simulate({ scenario, controls, seed: played + 1, games })),
  );
  return Array.from({ length: games }, (_, index) =>
    runs.flatMap(({ results }) => results[index] ?? []),
  );
}

function judge(values: number[], atMost: number): "passes" | "fails" | "unsure" {
  const average = mean(values);
  const deviation = Math.sqrt(mean(values.map((value) => (value - average) * (value - average))));
  const error = Math.max(deviation, LEAST_DEVIATION) / Math.sqrt(values.length);
  if (average + MARGIN * error <= atMost) return "passes";
  return average <= atMost ? "unsure" : "fails";
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
