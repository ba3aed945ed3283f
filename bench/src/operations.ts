/**
 * Whether operations are as they are meant to be: quick to make, beyond cheap players, forgiving of
 * slips, and deeper with size. Only the times vary between runs. `OPERATIONS=10` takes fewer of each
 * size, and `MINUTES=20` stops early with as many as there was time for.
 */
import { existsSync, readFileSync } from "node:fs";
import { simulate, surveyor } from "@lgeneral-bench/launcher";
import { measureOperation, type OperationMeasures } from "@lgeneral-bench/launcher/internal";
import { generateOperation } from "@lgeneral-bench/scenarios";
import { PROTOCOLS } from "@lgeneral-bench/scorer";
import type { Scale } from "@lgeneral-bench/scorer/internal";
import {
  chooseLevels,
  estimatePlace,
  expectedScore,
  type Step,
  seededRandom,
} from "@lgeneral-bench/scorer/testing";
import type { Benchmark, Figure } from "./support/figure.js";
import { mean } from "./support/numbers.js";

const EACH_SIZE = Number(process.env.OPERATIONS ?? 100);
/** The generator was tuned on seeds below 100. */
const FIRST_SEED = 1001;
const MINUTES = Number(process.env.MINUTES ?? Number.POSITIVE_INFINITY);
const DEEP_SIZE = 8;
const RUNS = 400;
const MADE_UP_SIZE = 10.3;
const PLAYERS = ["idle", "random", "search", "master"] as const;
const SCALE = PROTOCOLS.operations.scale as Scale;

interface Sample extends OperationMeasures {
  size: number;
  ms: number;
  turns: number;
  objectives: number;
  horizon: number;
  won: Record<string, boolean>;
}

/** The CPU time of this process and of the engines that it has run, or without /proc the clock. */
function spentMs(): number {
  if (!existsSync("/proc/self/stat")) return performance.now();
  const ticks = readFileSync("/proc/self/stat", "utf8").split(") ")[1]?.split(" ").slice(11, 15);
  return 10 * (ticks ?? []).reduce((sum, each) => sum + Number(each), 0);
}

async function sampleOf(size: number, seed: number): Promise<Sample> {
  const start = spentMs();
  const scenario = await generateOperation({ size, seed }, surveyor);
  const ms = spentMs() - start;
  const won: Sample["won"] = {};
  for (const player of PLAYERS) {
    const { results } = await simulate({ scenario, controls: [player, "cpu"], seed, games: 1 });
    won[player] = results[0]?.winner === "axis";
  }
  const { turns, flags, operation } = scenario;
  const measures = await measureOperation(scenario, seed);
  return {
    size,
    ms,
    turns,
    objectives: flags.filter(({ objective }) => objective).length,
    horizon: operation?.horizon ?? 0,
    won,
    ...measures,
  };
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
    { name: "objectives", value: mean(samples.map(({ objectives }) => objectives)), unit: "" },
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

/** Whether a player wins an operation of a size. */
type Wins = (size: number, random: () => number) => unknown;

/** Runs of the protocol's own rule. Without `size`, the truth is what a very long run finds. */
function placeFigures(name: string, wins: Wins, size?: number): Figure[] {
  const random = seededRandom(1);
  const run = (games: number): ReturnType<typeof estimatePlace> => {
    const steps: Step[] = [];
    while (steps.length < games)
      for (const level of chooseLevels(SCALE, steps, SCALE.waves[0]))
        steps.push({ level, score: Number(wins(level, random)) });
    return estimatePlace(SCALE, steps, undefined);
  };
  const truth = size ?? run(1000).mean;
  const runs = Array.from({ length: RUNS }, () => run(SCALE.games));
  const covered = runs.map(({ low, high }) => Number(low <= truth && truth <= high));
  const halfWidth = mean(runs.map(({ low, high }) => (high - low) / 2));
  return [
    { name: `${name}: its size`, value: truth, unit: "" },
    {
      name: `${name}: runs of ${SCALE.games} games within 1 of it`,
      value: 100 * mean(runs.map((each) => Number(Math.abs(each.mean - truth) <= 1))),
      unit: "%",
      atLeast: size === undefined ? 90 : undefined,
    },
    { name: `${name}: 95% interval, ±`, value: halfWidth, unit: "" },
    { name: `${name}: coverage`, value: 100 * mean(covered), unit: "%", atLeast: 90 },
  ];
}

const benchmark: Benchmark = async () => {
  const bySize: Sample[][] = SCALE.levels.map(() => []);
  const end = performance.now() + MINUTES * 60_000;
  for (let at = 0; at < EACH_SIZE && performance.now() < end; at++)
    for (const [index, samples] of bySize.entries())
      samples.push(await sampleOf(index + 1, FIRST_SEED + at));
  const drawn =
    (wins: (sample: Sample) => unknown): Wins =>
    (size, random) => {
      const samples = bySize[size - 1] ?? [];
      return wins(samples[Math.floor(random() * samples.length)] as Sample);
    };
  const all = bySize.flat();
  const horizons = bySize.map((samples) => mean(samples.map(({ horizon }) => horizon)));
  const total = (key: "audited" | "misjudged"): number =>
    Math.round(all.length * mean(all.map((s) => s[key])));
  return [
    { name: "operations of each size", value: all.length / bySize.length, unit: "" },
    ...bySize.flatMap((samples, at) => sizeFigures(samples, at + 1, horizons[at - 1] ?? 0)),
    {
      name: `verdicts of the solver that the rules belie, of ${total("audited")}`,
      value: total("misjudged"),
      unit: "",
      atMost: 0,
    },
    ...placeFigures(
      "master",
      drawn(({ won }) => won.master),
    ),
    ...placeFigures(
      "nearest-first",
      drawn((sample) => sample.nearest_first),
    ),
    ...[2, 5, 8].flatMap((depth) =>
      placeFigures(
        `look-ahead of ${depth}`,
        drawn(({ lookahead }) => lookahead[depth - 1]),
      ),
    ),
    ...[0.35, 0.5, 1, 2].flatMap((slope) =>
      placeFigures(
        `a made-up player of slope ${slope}`,
        (size, random) => random() < expectedScore({ slope, floor: 0 }, MADE_UP_SIZE - size),
        MADE_UP_SIZE,
      ),
    ),
  ];
};

export default benchmark;
