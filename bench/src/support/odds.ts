/** Finds odds against `master` that lie at equal steps of difficulty, by Rasch's model on a panel's wins. */
import type { Odds } from "@lgeneral-bench/scorer/testing";
import { type Fighter, playOdds, winShare } from "./battles.js";
import { mean, sum } from "./numbers.js";

/** 100 Elo, in log odds. */
export const LEVEL_STEP = (100 * Math.LN10) / 400;

const MOST_FORCE = 130;
/** The opponent's force, as a per cent of the entry's, at which the panel is measured. */
const RUNGS = [
  26, 33, 41, 49, 57, 65, 73, 81, 90, 100, 111, 123, 137, 153, 171, 192, 216, 244, 276,
];
/** A player is measured on the rungs where it wins neither less nor more than this. */
const TELLING = { least: 0.1, most: 0.9 };
const SEEDS = { scouting: 10, measuring: 100 };

/** The opponent is given more for as long as it can be, and then the entry is given less. */
export function oddsAt(percent: number): Odds {
  return percent <= MOST_FORCE
    ? ["bot/master", 100, Math.max(RUNGS[0] as number, Math.round(percent))]
    : ["bot/master", Math.round((100 * MOST_FORCE) / percent), MOST_FORCE];
}

/** The share of its games that a player won, by rung. */
type Wins = Map<number, number>;

async function shareOn(
  fighter: Fighter,
  rung: number,
  firstSeed: number,
  seeds: number,
): Promise<number> {
  return winShare(await playOdds(fighter, oddsAt(RUNGS[rung] as number), firstSeed, seeds));
}

/** The two neighbouring rungs that a few games put its level between. */
async function scout(fighter: Fighter, firstSeed: number): Promise<[easy: number, hard: number]> {
  let [easy, hard] = [0, RUNGS.length - 1];
  while (hard - easy > 1) {
    const middle = (easy + hard) >> 1;
    if ((await shareOn(fighter, middle, firstSeed, SEEDS.scouting)) >= 0.5) easy = middle;
    else hard = middle;
  }
  return [easy, hard];
}

/** Roughly the opponent's force, as a per cent of its own, at which a player breaks even. */
export async function evenForce(fighter: Fighter, firstSeed: number): Promise<number> {
  return mean((await scout(fighter, firstSeed)).map((rung) => RUNGS[rung] as number));
}

async function recordOf(fighter: Fighter, firstSeed: number): Promise<Wins> {
  const [easy, hard] = await scout(fighter, firstSeed);
  const record: Wins = new Map();
  for (const [start, way] of [
    [easy, -1],
    [hard, 1],
  ] as const) {
    for (let rung = start; rung >= 0 && rung < RUNGS.length; rung += way) {
      const won = await shareOn(fighter, rung, firstSeed, SEEDS.measuring);
      record.set(rung, won);
      if (way < 0 ? won > TELLING.most : won < TELLING.least) break;
    }
  }
  return record;
}

/** Each rung's difficulty in log odds, where a player's chance is the logistic of its skill less that. */
function difficulties(records: readonly Wins[]): number[] {
  const cells = records.flatMap((record, player) =>
    [...record].map(([rung, won]) => ({ player, rung, won })),
  );
  const skill = records.map((record) => sum([...record.keys()]) / record.size);
  const hardness = Array.from(
    { length: Math.max(...cells.map(({ rung }) => rung)) + 1 },
    (_, rung) => rung,
  );
  const newton = (own: typeof cells): number => {
    const chances = own.map(
      ({ player, rung }) => 1 / (1 + Math.exp((hardness[rung] ?? 0) - (skill[player] ?? 0))),
    );
    return (
      (sum(own.map(({ won }) => won)) - sum(chances)) / (0.1 + sum(chances.map((p) => p * (1 - p))))
    );
  };
  for (let round = 0; round < 3000; round++) {
    for (const [at, value] of skill.entries())
      skill[at] = value + newton(cells.filter(({ player }) => player === at));
    for (const [at, value] of hardness.entries())
      hardness[at] = value - newton(cells.filter(({ rung }) => rung === at));
  }
  return hardness;
}

/** From the weakest opponent up to the hardest rung that any of the panel was measured on. Even force is among them. */
export async function measureOdds(panel: readonly Fighter[], firstSeed: number): Promise<Odds[]> {
  const records: Wins[] = [];
  for (const [at, fighter] of panel.entries())
    records.push(await recordOf(fighter, firstSeed + 1000 * at));
  const hardness = difficulties(records);
  // Each gap is averaged with its neighbours, since one alone is noisy.
  const raw = hardness.slice(1).map((each, at) => each - (hardness[at] ?? 0));
  const gaps = raw.map(
    (gap, at) => ((raw[at - 1] ?? gap) + 2 * gap + (raw[at + 1] ?? gap)) / 4 / LEVEL_STEP,
  );
  const even = sum(gaps.slice(0, RUNGS.indexOf(100)));
  const odds: Odds[] = [];
  let [wanted, reached] = [even % 1, 0];
  for (const [at, gap] of gaps.entries()) {
    const [from, to] = RUNGS.slice(at) as [number, number];
    for (; wanted <= reached + gap; wanted++)
      odds.push(oddsAt(from + ((to - from) * (wanted - reached)) / gap));
    reached += gap;
  }
  return odds;
}
