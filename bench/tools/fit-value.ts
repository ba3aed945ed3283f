/**
 * Fits the value function behind luck and `review`, and writes it into the engine's sources. It
 * starts from the critic that `master` learned with, so run it after `npm run fit`, as
 * `npm run fit:value`. Then run `npm run levels` and `npm run reference`.
 */
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PROTOCOLS } from "@lgeneral-bench/scorer";
import { CALIBRATORS, fixtureGrounds } from "../src/support/battles.js";
import {
  buildFitter,
  ENGINE,
  fitWeights,
  type Ground,
  groundsOf,
  type Style,
  style,
  type Weights,
} from "../src/support/fitter.js";
import { evenForce, oddsAt } from "../src/support/odds.js";
import { BATTLE_CHECKPOINT } from "../src/support/stages.js";

const VALUE = join(ENGINE, "src/analysis/weights/value.generated.txt");

const GAMES = 38_000;
/** No benchmark plays these battles, and neither does `npm run levels`. */
const FIRST_BATTLE = 2_000_001;
const BATTLES = { each: 40, ofMasters: 120 };
/** A player meets `master` at these shares of the force at which it breaks even, as in a rated run. */
const FORCES = [0.85, 0.93, 1, 1.07, 1.15];
/** How often each track of the ladder is played. Poland's attack holds most of a table's scatter. */
const TRACK_SHARES = [1, 1, 1, 8, 3];
const LADDER_REPEATS = 100;

const MASTER = style("master", { aggression: null });
const CPU = style("cpu", { aggression: null });

/** None forgets or hurries, and none has a style of the panel in support/panel.ts. */
const PUPILS: Style[] = [
  ...[0, 0, 0, 0.02, 0.02, 0.03, 0.08, 0.25].map((share) => ({ ...CPU, share })),
  ...[-2, -1, 0, 2].map((aggression) => style("cpu", { aggression, share: 0.02 })),
  ...[0, 0.08, 0.2].map((share) => style("greedy", { share })),
  ...[0.05, 0.3].map((share) => style("master", { share })),
];

/** `review` asks what `master` would make of a position, so it also plays itself. */
const LADDER_PAIRINGS: [Style, Style][] = [
  ...PUPILS.map((pupil): [Style, Style] => [pupil, CPU]),
  ...Array.from({ length: 3 }, (): [Style, Style] => [MASTER, MASTER]),
];

function ladderGrounds(): Ground[] {
  return PROTOCOLS.open.tracks.flatMap((track, at) =>
    Array(LADDER_REPEATS * (TRACK_SHARES[at] ?? 1))
      .fill(groundsOf(track))
      .flat(),
  );
}

async function battleGrounds(): Promise<Ground[]> {
  const grounds: Ground[] = [];
  let seed = FIRST_BATTLE;
  for (const fighter of CALIBRATORS) {
    const even = await evenForce(fighter, seed);
    const isMaster = fighter.name === "master";
    for (let at = 0; at < (isMaster ? BATTLES.ofMasters : BATTLES.each); at++) {
      const odds = oddsAt(even * (FORCES[at % FORCES.length] ?? 1));
      const pairing: [Style, Style] = [fighter.style, MASTER];
      grounds.push(
        ...fixtureGrounds(fighter, { seed: seed++, odds }).map((each) => ({ ...each, pairing })),
      );
    }
  }
  return grounds;
}

const { value }: Weights = JSON.parse(await readFile(BATTLE_CHECKPOINT, "utf8"));
await buildFitter();
const fitted = await fitWeights({
  task: "value",
  grounds: [...ladderGrounds(), ...(await battleGrounds())],
  pairings: LADDER_PAIRINGS,
  weights: { value },
  games: GAMES,
  rate: [0.0015, 0.00002],
  seed: 1,
});
await writeFile(VALUE, `${fitted.value}\n`);
