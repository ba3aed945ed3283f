/**
 * Measures the levels of protocol rated, the curve that its estimate goes by, and the built-in
 * players' places, and writes them into the scorer. Run it, as `npm run levels`, after any change to
 * the rules, to `master` or to the battles, and raise the protocol's version.
 */
import { writeFile } from "node:fs/promises";
import type { GameResult } from "@lgeneral-bench/scorer";
import type { Landmark, Scale } from "@lgeneral-bench/scorer/internal";
import {
  dispersionOf,
  estimatePlace,
  expectedScore,
  type Odds,
  RATED_LEVELS,
  type RatedLevels,
  ratedScale,
  type Step,
} from "@lgeneral-bench/scorer/testing";
import { CALIBRATORS, fighter } from "../src/support/battles.js";
import { neededWidening, playRuns, stepsOf } from "../src/support/climbs.js";
import { buildFitter } from "../src/support/fitter.js";
import { mean, sum } from "../src/support/numbers.js";
import { measureOdds } from "../src/support/odds.js";

const GENERATED = new URL("../../packages/scorer/src/rated.generated.ts", import.meta.url);
/**
 * The scale begins with an opponent that takes no empty town on purpose. Every later one must, or
 * staying at home would do as well there, and `master` with a quarter of its force does not.
 */
const LOWEST: Odds[] = [
  ["bot/random", 100, 100],
  ["bot/cpu", 100, 15],
];
/** `master` is trained on seeds from a million, and the benchmark plays those from 400,001. */
const SEEDS = { odds: 100_001, curve: 200_001, landmarks: 300_001, widening: 600_001 };
const RUNS = { curve: 6, landmarks: 6, widening: 10 };
/** A script wins nearly all battles of one kind and loses the rest, so its curve is flat. */
const SCRIPTED = [
  fighter("charge", { share: 0.1, experience: 2 }),
  fighter("rush", { experience: 2 }),
  fighter("bait", { experience: 2 }),
];
const LANDMARKS = {
  "dummy/dummy": "idle",
  "bot/random": "random",
  "bot/cpu": "cpu",
  "bot/search": "search",
  "bot/master": "master",
} as const;

const round = (value: number, digits: number): number => Number(value.toFixed(digits));

/** The slope and floor with the least squared error, each player being at its own best place. */
function fitCurve(players: readonly Step[][], usual: Scale): Pick<Scale, "slope" | "floor"> {
  const curves = Array.from({ length: 40 }, (_, at) => round(0.3 + at / 100, 2)).flatMap((slope) =>
    [0.01, 0.02, 0.04, 0.06].map((floor) => {
      const scale = { ...usual, slope, floor };
      const errors = players.flatMap((steps) => {
        const place = estimatePlace(scale, steps, 0.2).mean;
        return steps.map(({ level, score }) => (score - expectedScore(scale, place - level)) ** 2);
      });
      return { slope, floor, error: sum(errors) };
    }),
  );
  const { slope, floor } = curves.reduce((best, each) => (each.error < best.error ? each : best));
  return { slope, floor };
}

async function measureCurve(levels: RatedLevels): Promise<RatedLevels> {
  const played: GameResult[][][] = [];
  for (const [at, player] of CALIBRATORS.entries())
    played.push(await playRuns(player, levels, SEEDS.curve + 1000 * at, RUNS.curve));
  const usual = ratedScale(levels);
  const [plain = [], adjusted = []] = [false, true].map((luck) =>
    played.map((runs) => stepsOf(runs, usual, luck)),
  );
  const curve = fitCurve(adjusted, usual);
  const scale = { ...usual, ...curve };
  const dispersion = (players: readonly Step[][]): number =>
    round(
      mean(
        players.map((steps) => dispersionOf(scale, steps, estimatePlace(scale, steps, 0.2).mean)),
      ),
      3,
    );
  return {
    ...levels,
    ...curve,
    dispersion: { plain: dispersion(plain), adjusted: dispersion(adjusted) },
  };
}

async function measureWidening(levels: RatedLevels): Promise<RatedLevels> {
  const played: GameResult[][][] = [];
  for (const [at, player] of [...SCRIPTED, ...CALIBRATORS].entries())
    played.push(await playRuns(player, levels, SEEDS.widening + 1000 * at, RUNS.widening));
  return { ...levels, widening: round(neededWidening(played, levels), 2) };
}

async function measureLandmarks(levels: RatedLevels): Promise<Landmark[]> {
  const scale = ratedScale(levels);
  const landmarks: Landmark[] = [];
  for (const [model, player] of Object.entries(LANDMARKS)) {
    const runs = await playRuns(fighter(player), levels, SEEDS.landmarks, RUNS.landmarks);
    const { mean, low, high } = estimatePlace(
      scale,
      stepsOf(runs, scale, true),
      levels.dispersion.adjusted,
    );
    landmarks.push({ model, mean: round(mean, 1), low: round(low, 1), high: round(high, 1) });
  }
  return landmarks;
}

await buildFitter();
const odds = [...LOWEST, ...(await measureOdds(CALIBRATORS, SEEDS.odds))];
console.error(
  `Measured ${odds.length} levels: ${odds.map(([, own, enemy]) => `${own}v${enemy}`).join(" ")}`,
);
// The present curve serves to steer the runs that the new one is fitted to.
const levels = await measureWidening(await measureCurve({ ...RATED_LEVELS, odds }));
console.error(`Fitted the curve: slope ${levels.slope}, floor ${levels.floor}.`);
const source = `/** Written by \`npm run levels\` from real games. Do not edit. */
import type { RatedLevels } from "./rated.js";

export const RATED_LEVELS: RatedLevels = {
  odds: [\n${lines(odds)}  ],
  slope: ${levels.slope},
  floor: ${levels.floor},
  dispersion: ${JSON.stringify(levels.dispersion)},
  widening: ${levels.widening},
  landmarks: [\n${lines(await measureLandmarks(levels))}  ],
};
`;
await writeFile(GENERATED, source);

function lines(values: readonly unknown[]): string {
  return values.map((value) => `    ${JSON.stringify(value)},\n`).join("");
}
