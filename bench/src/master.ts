/**
 * How well `master` plays, on maps and seeds that it was not trained on, and how long it thinks.
 * Only the times vary between runs.
 */
import { simulate } from "@lgeneral-bench/launcher";
import { generateBattle, type Scenario } from "@lgeneral-bench/scenarios";
import { listScenarios, loadScenario } from "@lgeneral-bench/scenarios/node";
import { PROTOCOLS, standing } from "@lgeneral-bench/scorer";
import type { Figure } from "./support/figure.js";
import {
  atForce,
  battleGrounds,
  bothSides,
  buildFitter,
  freshGrounds,
  type Ground,
  groundsOf,
  SCRIPTS,
  type Style,
  style,
  type Trial,
  tryGames,
} from "./support/fitter.js";
import { mean, sum } from "./support/numbers.js";
import { TUNED_ON } from "./support/original.js";

type Name = Style["player"];

const FIRST_SEED = 9001;
const BATTLES = 100;
const FRESH_SEEDS = [301, 302, 303, 304, 305];
const ARENA_GAMES = 180;
const POLAND_GAMES = 30;
/** A game of `search` there costs as much as thirty of `master`. */
const KUKGEN = { master: 6, search: 2, seed: 8001 };
/** Its leanings on vast maps were chosen on these, with other seeds. */
const LEANED_ON = [
  "Albania",
  "Brusilov",
  "Carpathians",
  "Gorlice",
  "Kerensky",
  "Otranto_1918",
  "Piave",
  "Serbia_1915",
  "The_Collapse",
].map((name) => `kukgen/${name}`);

function battles(percent: number): Ground[] {
  return Array.from({ length: BATTLES }, (_, at) => battleGrounds(FIRST_SEED + at, percent)).flat();
}

function play(
  player: Name,
  opponent: Name,
  grounds: Ground[],
  games: number,
  seed = FIRST_SEED,
): Promise<Trial[]> {
  const asSet = { aggression: null };
  const pairings: [Style, Style][] = [[style(player, asSet), style(opponent, asSet)]];
  return tryGames({ grounds, pairings, games, seed });
}

/** The share of games won, a draw counting half. */
async function score(
  player: Name,
  opponent: Name,
  grounds: Ground[],
  games: number,
): Promise<number> {
  const trials = await play(player, opponent, grounds, games);
  const sideOf = (at: number): string | undefined => grounds[at % grounds.length]?.side;
  return mean(trials.map(({ winner }, at) => (winner ? Number(winner === sideOf(at)) : 0.5)));
}

async function groundFigures(
  name: string,
  at: (percent: number) => Ground[],
  games: number,
): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [percent, atLeast] of [
    [100, 0.85],
    [80, 0.5],
  ] as const) {
    const value = await score("master", "search", at(percent), games);
    figures.push({
      name: `${name}, against search at ${percent}% force`,
      value,
      unit: "",
      atLeast,
    });
  }
  for (const script of [...SCRIPTS, "rush"] as const) {
    const value = await score(script, "master", at(100), games);
    figures.push({ name: `${name}, what ${script} takes from it`, value, unit: "", atMost: 0.15 });
  }
  return figures;
}

async function polandFigures(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const track of PROTOCOLS.open.tracks.filter(({ kind }) => kind === "poland")) {
    for (const opponent of ["cpu", "search"] as const) {
      const points = async (player: Name): Promise<number> =>
        mean((await play(player, opponent, groundsOf(track), POLAND_GAMES)).map((t) => t.points));
      const peer = { name: "search", value: await points("search") };
      const name = `${track.name}, against ${opponent}`;
      figures.push({
        name,
        value: await points("master"),
        unit: "points",
        atLeast: peer.value,
        peer,
      });
    }
  }
  return figures;
}

async function kukgenFigures(): Promise<Figure[]> {
  const names = (await listScenarios()).scenarios.filter(
    ({ name }) => name.startsWith("kukgen/") && !TUNED_ON.includes(name),
  );
  if (names.length === 0) throw new Error("This benchmark needs Debian's lgeneral-data.");
  const seats: { name: string; master: number; search: number }[] = [];
  for (const { name } of names) {
    for (const ground of bothSides(await loadScenario(name), {})) {
      const reached = async (player: Name, games: number): Promise<number> =>
        mean(
          (await play(player, "cpu", [ground], games, KUKGEN.seed)).map((t) =>
            standing(t.sides, ground.side),
          ),
        );
      const master = await reached("master", KUKGEN.master);
      seats.push({ name, master, search: await reached("search", KUKGEN.search) });
    }
  }
  const unseen = seats.filter(({ name }) => !LEANED_ON.includes(name));
  return Object.entries({ kukgen: seats, "kukgen not leaned on": unseen }).flatMap(
    ([name, some]) => [
      {
        name: `${name}, mean standing against cpu`,
        value: mean(some.map(({ master }) => master)),
        unit: "",
        peer: { name: "search", value: mean(some.map(({ search }) => search)) },
      },
      {
        name: `${name}, sides played better than by search`,
        value: some.filter(({ master, search }) => master > search).length,
        unit: `of ${some.length}`,
        atLeast: 0.75 * some.length,
      },
    ],
  );
}

/** The processor time of the shipped engine, with `master` on both sides. */
async function timeFigure(name: string, scenario: Scenario, atMost?: number): Promise<Figure> {
  const controls = ["master", "master"];
  const { results, cpu_seconds } = await simulate({ scenario, controls, seed: 1, games: 20 });
  const value = (1000 * cpu_seconds) / (2 * sum(results.map(({ turn }) => turn)));
  return { name: `A turn in ${name}`, value, unit: "ms", atMost };
}

export default async function benchmark(): Promise<Figure[]> {
  await buildFitter();
  const arenas: Ground[] = [];
  for (const level of [1, 2, 3] as const) arenas.push(...(await freshGrounds(level, FRESH_SEEDS)));
  const arenasAt = (percent: number): Ground[] => arenas.map((ground) => atForce(ground, percent));
  return [
    ...(await groundFigures("Battles", battles, 2 * BATTLES)),
    ...(await groundFigures("Fresh arenas", arenasAt, ARENA_GAMES)),
    ...(await polandFigures()),
    ...(await kukgenFigures()),
    await timeFigure("L3", await loadScenario("Benchmark3"), 100),
    await timeFigure("a battle", generateBattle({ seed: FIRST_SEED }), 100),
    await timeFigure("Poland", await loadScenario("Poland"), 400),
    await timeFigure("Gorlice", await loadScenario("kukgen/Gorlice")),
  ];
}
