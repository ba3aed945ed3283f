/** Compares what the REST API offers in a position with what LGeneral itself offered. */
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import type { Hex, Layer, OwnUnit, State } from "@lgeneral-bench/client";
import { loadScenario } from "@lgeneral-bench/scenarios/node";
import { launchEngine } from "../src/index.js";

export const BUNDLED_POSITIONS = fileURLToPath(
  new URL("../test/fixtures/positions", import.meta.url),
);
const SUFFIX = ".expected.json";

interface ExpectedUnit {
  x: number;
  y: number;
  layer: Layer;
  type: string;
  supply: number;
  moves: [x: number, y: number, mounted: number][];
  sea: Hex[];
  targets: { at: [number, number, Layer]; losses: [own: number, enemy: number][] }[];
}

interface Expected {
  side: string;
  weather: string;
  units: ExpectedUnit[];
  visible_enemies: [number, number, Layer][];
}

/** The paths of the positions in a folder. */
export async function findPositions(folder: string): Promise<string[]> {
  const names = (await readdir(folder)).filter((name) => name.endsWith(SUFFIX)).sort();
  return names.map((name) => join(folder, name.slice(0, -SUFFIX.length)));
}

/** How many units the position has, and each way in which the engine differs. */
export async function checkPosition(
  path: string,
): Promise<{ units: number; differences: string[] }> {
  const expected = JSON.parse(await readFile(path + SUFFIX, "utf8")) as Expected;
  const scenario = await loadScenario(path);
  const engine = await launchEngine({ scenario, controls: scenario.sides.map(() => "remote") });
  try {
    const state = await engine.client(expected.side).state();
    return { units: expected.units.length, differences: compareState(state, expected) };
  } finally {
    await engine.stop();
  }
}

function compare(what: string, actual: unknown, expected: unknown): string[] {
  if (isDeepStrictEqual(actual, expected)) return [];
  return [`${what}: expected ${JSON.stringify(expected)}, got ${JSON.stringify(actual)}`];
}

function compareState(state: State, expected: Expected): string[] {
  const enemies = state.enemies.map(({ at, layer }) => [...at, layer]);
  return [
    ...compare("weather", state.weather, expected.weather),
    ...compare("visible enemies", enemies, expected.visible_enemies),
    ...compare("number of units", state.units.length, expected.units.length),
    ...expected.units.flatMap((wanted) => {
      const { x, y, layer } = wanted;
      const unit = state.units.find((own) =>
        isDeepStrictEqual([...own.at, own.layer], [x, y, layer]),
      );
      const differences = unit ? compareUnit(unit, wanted) : ["it is missing"];
      return differences.map((difference) => `${layer} unit at [${x},${y}], ${difference}`);
    }),
  ];
}

function compareUnit(unit: OwnUnit, expected: ExpectedUnit): string[] {
  const moves = (mounted: number): Hex[] =>
    expected.moves.filter((move) => move[2] === mounted).map(([x, y]) => [x, y]);
  const targets = unit.attacks.map(({ target, layer }) => [...target, layer]);
  const losses = unit.attacks.flatMap(({ target, expected_loss, expected_kills }, index) => {
    const allowed = expected.targets[index]?.losses ?? [];
    const pair = [expected_loss, expected_kills];
    const fits = allowed.some((each) => isDeepStrictEqual(each, pair));
    return fits ? [] : compare(`losses at [${target}], one of`, pair, allowed);
  });
  return [
    ...compare("type", unit.type, expected.type),
    ...compare("supply", unit.supply, expected.supply),
    ...compare("moves", unit.moves, moves(0)),
    ...compare("mounted moves", unit.mounted_moves, moves(1)),
    ...compare("sea moves", unit.sea_moves ?? [], expected.sea),
    ...compare(
      "targets",
      targets,
      expected.targets.map(({ at }) => at),
    ),
    ...losses,
  ];
}
