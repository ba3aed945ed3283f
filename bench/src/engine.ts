/** The engine's logic alone: games of `cpu` against `cpu`, beside the original game. */
import { join } from "node:path";
import { findEngine, type Simulation, simulate } from "@lgeneral-bench/launcher";
import { bundledScenario, type Scenario } from "@lgeneral-bench/scenarios";
import { listScenarios, loadScenario } from "@lgeneral-bench/scenarios/node";
import { execa } from "execa";
import type { Benchmark, Figure } from "./support/figure.js";
import { inScratch, median } from "./support/measure.js";
import { hasOriginal, ORIGINAL_NAME, runOriginal } from "./support/original.js";
import { tiled } from "./support/tiling.js";

const CONTROLS = ["cpu", "cpu"];
const TURNS_BESIDE_ORIGINAL = 3;

/** The original's instructions for one game with no drawing, by callgrind, in millions. */
const ORIGINAL_INSTRUCTIONS = { Bosnia: 3771, Pelagosa: 5387, Ancona: 6872 };

function play(scenario: Scenario, games: number): Promise<Simulation> {
  return simulate({ scenario, controls: CONTROLS, seed: 1, games });
}

/** The median of five runs. */
async function measure(
  scenario: Scenario,
  games: number,
  figure: (run: Simulation) => number,
): Promise<number> {
  const values: number[] = [];
  for (let run = 0; run < 5; run++) values.push(figure(await play(scenario, games)));
  return median(values);
}

async function arena(): Promise<Figure> {
  const value = await measure(
    bundledScenario("Benchmark"),
    5000,
    (run) => run.games / run.cpu_seconds,
  );
  return { name: "cpu against cpu, Benchmark", value, unit: "games/s", atLeast: 3000 };
}

async function everyKukgenScenario(): Promise<Figure> {
  const names = (await listScenarios()).scenarios
    .map(({ name }) => name)
    .filter((name) => name.startsWith("kukgen/"));
  let value = 0;
  for (const name of names)
    value += await measure(await loadScenario(name), 5, (run) => run.cpu_seconds / run.games);
  return {
    name: `one game of each of ${names.length} kukgen scenarios`,
    value,
    unit: "s",
    atMost: 0.48,
  };
}

/** The same forces on a map of ten times the area, which repeats the terrain. */
function enlarged(scenario: Scenario): Scenario {
  const { map } = scenario;
  const width = Math.ceil(map.width * Math.sqrt(10));
  const height = Math.ceil(map.height * Math.sqrt(10));
  const rows = Array.from({ length: height }, (_, y) =>
    (map.rows[y % map.height] ?? "").repeat(4).slice(0, width),
  );
  return { ...scenario, map: { ...map, width, height, rows } };
}

async function growth(): Promise<Figure[]> {
  const scenario = await loadScenario("kukgen/Albania");
  const perOrder = (run: Simulation): number =>
    run.cpu_seconds / run.results.reduce((sum, game) => sum + game.orders, 0);
  const usual = await measure(scenario, 50, perOrder);
  return [
    {
      name: "time for an order on ten times the area, kukgen/Albania",
      value: (await measure(enlarged(scenario), 50, perOrder)) / usual,
      unit: "times the usual",
      atMost: 1.5,
    },
    {
      name: "time for an order with ten times the area, flags and units, kukgen/Albania",
      value: (await measure(tiled(scenario, 10), 5, perOrder)) / usual,
      unit: "times the usual",
    },
  ];
}

async function instructions(name: string, original: number): Promise<Figure> {
  const job = {
    controls: CONTROLS,
    seed: 1,
    games: 1,
    scenario: await loadScenario(`kukgen/${name}`),
  };
  const { stderr } = await inScratch((folder) => {
    const flags = [
      "--tool=callgrind",
      "--toggle-collect=sim_play*",
      `--callgrind-out-file=${join(folder, "out")}`,
    ];
    return execa("valgrind", [...flags, findEngine(), "sim"], { input: JSON.stringify(job) });
  });
  const count = Number(/Collected : (\d+)/.exec(stderr)?.[1]);
  if (!(count > 0)) throw new Error(`callgrind counted nothing in sim_play:\n${stderr}`);
  return {
    name: `instructions for one game, kukgen/${name}`,
    value: count / 1e6,
    unit: "million",
    atMost: original / 100,
  };
}

/** Both play the same first turns. */
async function besideOriginal(): Promise<Figure> {
  const { playMs } = await runOriginal(TURNS_BESIDE_ORIGINAL);
  const ancona = await loadScenario("kukgen/Ancona");
  const scenario = {
    ...ancona,
    turn_limit: TURNS_BESIDE_ORIGINAL,
    options: { ...ancona.options, deployment_turn: false },
  };
  return {
    name: `processor time for the first ${TURNS_BESIDE_ORIGINAL} turns, kukgen/Ancona`,
    value: await measure(scenario, 100, (run) => (1000 * run.cpu_seconds) / run.games),
    unit: "ms",
    peer: { name: `${ORIGINAL_NAME}, drawing included`, value: playMs },
  };
}

function isThere(present: boolean, what: string): boolean {
  if (!present) console.error(`engine: some figures are left out; install ${what} to get them`);
  return present;
}

const benchmark: Benchmark = async () => {
  const figures = [await arena()];
  const hasData = await loadScenario("kukgen/Ancona").then(
    () => true,
    () => false,
  );
  if (!isThere(hasData, "lgeneral-data")) return figures;
  figures.push(await everyKukgenScenario(), ...(await growth()));
  if (isThere(!(await execa("valgrind", ["--version"], { reject: false })).failed, "valgrind")) {
    for (const [name, original] of Object.entries(ORIGINAL_INSTRUCTIONS))
      figures.push(await instructions(name, original));
  }
  if (hasOriginal()) figures.push(await besideOriginal());
  return figures;
};

export default benchmark;
