/**
 * Whether operations are as they are meant to be: quick to make, beyond cheap players, forgiving of
 * slips, and deeper with size. Only the times vary between runs. `OPERATIONS=10` takes fewer.
 */

import { simulate, surveyor } from "@lgeneral-bench/launcher";
import { measureOperation, type OperationMeasures } from "@lgeneral-bench/launcher/internal";
import { generateOperation } from "@lgeneral-bench/scenarios";
import { PROTOCOLS } from "@lgeneral-bench/scorer";
import type { Scale } from "@lgeneral-bench/scorer/internal";
import {
  chooseLevels,
  estimatePlace,
  type Step,
  seededRandom,
} from "@lgeneral-bench/scorer/testing";
import type { Benchmark, Figure } from "./support/figure.js";
import { mean } from "./support/numbers.js";

const EACH_SIZE = Number(process.env.OPERATIONS ?? 100);
/** The generator was tuned on seeds below 100. */
const FIRST_SEED = 1001;
const DEEP_SIZE = 8;
const RUNS = 200;
const PLAYERS = ["idle", "random", "cpu", "search", "master"] as const;
const SCALE = PROTOCOLS.operations.scale as Scale;

interface Sample extends OperationMeasures {
  size: number;
  ms: number;
  turns: number;
  horizon: number;
  won: Record<string, boolean>;
}

async function sampleOf(size: number, seed: number): Promise<Sample> {
  const start = performance.now();
  const scenario = await generateOperation({ size, seed }, surveyor);
  const ms = performance.now() - start;
  const won: Sample["won"] = {};
  for (const player of PLAYERS) {
    const { results } = await simulate({ scenario, controls: [player, "cpu"], seed, games: 1 });
    won[player] = results[0]?.winner === "axis";
  }
  const { turns, operation } = scenario;
  const measures = await measureOperation(scenario, seed);
  return { size, ms, turns, horizon: operation?.horizon ?? 0, won, ...measures };
}

const percent = (samples: Sample[], holds: (sample: Sample) => unknown): number =>
  100 * mean(samples.map((sample) => Number(holds(sample))));

function sizeFigures(samples: Sample[], size: number, horizonBelow: number): Figure[] {
  const cheap = { unit: "%", atMost: size >= DEEP_SIZE ? 15 : undefined };
  const most = (...players: string[]): number =>
    Math.max(...players.map((player) => percent(samples, ({ won }) => won[player])));
  const depths = [0, 1, 2, 3, 4, 5, 6, 7].map((at) => percent(samples, (s) => s.lookahead[at]));
  const times = samples.map(({ ms }) => ms);
  const figures: Figure[] = [
    { name: "turns", value: mean(samples.map(({ turns }) => turns)), unit: "" },
    {
      name: "horizon",
      value: mean(samples.map(({ horizon }) => horizon)),
      unit: "turns",
      atLeast: size === SCALE.levels.length ? Math.max(16, horizonBelow) : horizonBelow,
      peer: { name: "stated", value: SCALE.levels[size - 1]?.horizon ?? 0 },
    },
    { name: "making one", value: mean(times), unit: "ms" },
    { name: "making the slowest", value: Math.max(...times), unit: "ms", atMost: 2000 },
    {
      name: "won by the better of idle and random",
      value: most("idle", "random"),
      unit: "%",
      atMost: 2,
    },
    { name: "won by the better of search and master", value: most("search", "master"), ...cheap },
    { name: "won by nearest-first", value: percent(samples, (s) => s.nearest_first), ...cheap },
    { name: "won by the best look-ahead of 1 to 8 turns", value: Math.max(...depths), ...cheap },
    {
      name: "won by the forgetful solver",
      value: percent(samples, (s) => s.forgetful),
      unit: "%",
      atLeast: 80,
    },
  ];
  return figures.map((figure) => ({ ...figure, name: `size ${size}: ${figure.name}` }));
}

/** Runs of the protocol's own rule, each game drawn from the player's results at that size. */
function placeFigures(bySize: Sample[][], name: string, wins: (s: Sample) => unknown): Figure[] {
  const random = seededRandom(1);
  const run = (games: number): ReturnType<typeof estimatePlace> => {
    const steps: Step[] = [];
    while (steps.length < games)
      for (const level of chooseLevels(SCALE, steps, SCALE.waves[0])) {
        const samples = bySize[level - 1] ?? [];
        steps.push({
          level,
          score: Number(wins(samples[Math.floor(random() * samples.length)] as Sample)),
        });
      }
    return estimatePlace(SCALE, steps, undefined);
  };
  const truth = run(2000).mean;
  const runs = Array.from({ length: RUNS }, () => run(SCALE.games));
  const covered = runs.map(({ low, high }) => Number(low <= truth && truth <= high));
  const halfWidth = mean(runs.map(({ low, high }) => (high - low) / 2));
  return [
    { name: `${name}: its size`, value: truth, unit: "" },
    {
      name: `${name}: 95% interval of ${SCALE.games} games, ±`,
      value: halfWidth,
      unit: "",
      atMost: 1,
    },
    { name: `${name}: coverage`, value: 100 * mean(covered), unit: "%", atLeast: 90 },
  ];
}

const benchmark: Benchmark = async () => {
  const bySize: Sample[][] = [];
  for (let size = 1; size <= SCALE.levels.length; size++) {
    const samples: Sample[] = [];
    for (let at = 0; at < EACH_SIZE; at++) samples.push(await sampleOf(size, FIRST_SEED + at));
    bySize.push(samples);
  }
  const all = bySize.flat();
  const horizons = bySize.map((samples) => mean(samples.map(({ horizon }) => horizon)));
  const total = (key: "audited" | "misjudged"): number =>
    Math.round(all.length * mean(all.map((s) => s[key])));
  return [
    ...bySize.flatMap((samples, at) => sizeFigures(samples, at + 1, horizons[at - 1] ?? 0)),
    {
      name: `verdicts of the solver that the rules belie, of ${total("audited")}`,
      value: total("misjudged"),
      unit: "",
      atMost: 0,
    },
    ...["cpu", "search", "master"].flatMap((player) =>
      placeFigures(bySize, player, ({ won }) => won[player]),
    ),
    ...placeFigures(bySize, "nearest-first", (sample) => sample.nearest_first),
    ...[2, 5, 7].flatMap((depth) =>
      placeFigures(bySize, `look-ahead of ${depth}`, ({ lookahead }) => lookahead[depth - 1]),
    ),
  ];
};

export default benchmark;
