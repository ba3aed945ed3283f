/**
 * Fits the value function's three networks to games of noisy players, and writes their weights into
 * the engine's sources. Run it as `npm run fit`, or name some: `npm run fit -- attack defense`.
 *
 * No player here forgets or hurries, and none has a style of the panel in bench/src/luck.ts.
 */
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PROTOCOLS, type Track } from "@lgeneral-bench/scorer";
import {
  buildFitter,
  ENGINE,
  fitWeights,
  freshGrounds,
  type Games,
  groundsOf,
  type Style,
  style,
} from "../src/support/fitter.js";

const FRESH_SEEDS = [11, 12, 13, 14];

/** A style that is listed twice plays twice as often. */
const PUPILS: Style[] = [
  ...[0, 0, 0, 0.02, 0.02, 0.03, 0.08, 0.25].map((share) => style("cpu", { share })),
  ...[-2, -1, 0, 2, 2].map((aggression) => style("cpu", { aggression, share: 0.02 })),
  ...[0, 0.02, 0.08, 0.25].map((share) => style("greedy", { share })),
];

/** `greedy` stands in for `search`, which protocol `hard` has for its opponent. */
function pairingsOn({ aggression }: Track): Games["pairings"] {
  const usual = PUPILS.map((pupil): [Style, Style] => [pupil, style("cpu", { aggression })]);
  return [...usual, [style("cpu"), style("greedy")], [style("greedy"), style("greedy")]];
}

function lessonsOn(track: Track, games: number): Games {
  return { grounds: groundsOf(track), pairings: pairingsOn(track), games, seed: 1 };
}

const [l1, l2, l3, attack, defense] = PROTOCOLS.open.tracks as [Track, Track, Track, Track, Track];

const LESSONS: Record<string, () => Promise<Games>> = {
  async arena() {
    const grounds = FRESH_SEEDS.flatMap(() => [l1, l2, l3].flatMap(groundsOf));
    for (const level of [1, 2, 3] as const) {
      grounds.push(...(await freshGrounds(level, FRESH_SEEDS)));
    }
    return { ...lessonsOn(l1, 100_000), grounds };
  },
  attack: async () => lessonsOn(attack, 30_000),
  defense: async () => lessonsOn(defense, 30_000),
};

await buildFitter();
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(LESSONS)) {
  const lessons = LESSONS[name];
  if (!lessons)
    throw new Error(`The networks are ${Object.keys(LESSONS).join(", ")}, not ${name}.`);
  const weights = await fitWeights(await lessons());
  await writeFile(join(ENGINE, "src/analysis/weights", `${name}.generated.txt`), `${weights}\n`);
  console.error(`Fitted the ${name} network.`);
}
