/** How well `search` plays against `cpu`, and how long it thinks. Only the times vary between runs. */
import { type Simulation, simulate } from "@lgeneral-bench/launcher";
import type { Scenario } from "@lgeneral-bench/scenarios";
import { listScenarios, loadScenario } from "@lgeneral-bench/scenarios/node";
import { gradeGame, PROTOCOLS, standing } from "@lgeneral-bench/scorer";
import type { Track } from "@lgeneral-bench/scorer/internal";
import type { Benchmark, Figure } from "./support/figure.js";
import { mean, sum } from "./support/numbers.js";
import { TUNED_ON } from "./support/original.js";

/** Its weights were chosen on the ladder's seeds up to 25. */
const FIRST_SEED = 1001;
const SEEDS = 100;

function play(
  scenario: Scenario,
  side: string,
  player: string,
  games: number,
): Promise<Simulation> {
  const controls = scenario.sides.map(({ id }) => (id === side ? player : "cpu"));
  return simulate({ scenario, controls, seed: FIRST_SEED, games });
}

async function trackFigures({ name, scenario, sides, points: table }: Track): Promise<Figure[]> {
  const loaded = await loadScenario(scenario);
  const runs = await Promise.all(sides.map((side) => play(loaded, side, "search", SEEDS)));
  const points = sides.flatMap((side, index) =>
    (runs[index]?.results ?? []).map(
      (result) => gradeGame({ table, side, status: "finished", result }).points ?? 0,
    ),
  );
  const turns = sum(runs.flatMap(({ results }) => results.map(({ turn }) => turn)));
  const ms = (1000 * sum(runs.map((run) => run.cpu_seconds))) / turns;
  const arena = loaded.end_when_no_units;
  return [
    { name, value: mean(points), unit: "points", atLeast: arena ? 0.9 : 0.75 },
    { name: `${name}, a turn`, value: ms, unit: "ms", atMost: arena ? 100 : undefined },
  ];
}

/** The standing that `search` reaches as one side, and that `cpu` reaches in its place. */
async function standings(
  scenario: Scenario,
  side: string,
): Promise<{ search: number; cpu: number }> {
  const reached = async (player: string, games: number): Promise<number> => {
    const { results } = await play(scenario, side, player, games);
    return mean(results.map((result) => standing(result.sides, side)));
  };
  return { search: await reached("search", 1), cpu: await reached("cpu", 10) };
}

async function kukgenFigures(): Promise<Figure[]> {
  const { scenarios } = await listScenarios();
  const pairs = [];
  for (const { name } of scenarios) {
    if (!name.startsWith("kukgen/") || TUNED_ON.includes(name)) continue;
    const scenario = await loadScenario(name);
    pairs.push(...(await Promise.all(scenario.sides.map(({ id }) => standings(scenario, id)))));
  }
  if (pairs.length === 0) throw new Error("This benchmark needs Debian's lgeneral-data.");
  const peer = { name: "cpu", value: mean(pairs.map(({ cpu }) => cpu)) };
  return [
    {
      name: "kukgen, mean standing",
      value: mean(pairs.map(({ search }) => search)),
      unit: "",
      atLeast: peer.value,
      peer,
    },
    {
      name: "kukgen, sides played better than by cpu",
      value: pairs.filter(({ search, cpu }) => search > cpu).length,
      unit: `of ${pairs.length}`,
    },
  ];
}

const benchmark: Benchmark = async () => {
  return (await Promise.all([...PROTOCOLS.open.tracks.map(trackFigures), kukgenFigures()])).flat();
};

export default benchmark;
