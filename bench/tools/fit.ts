/**
 * Trains `master` and its value function by self-play, and writes their weights into the engine's
 * sources. Run it as `npm run fit`.
 */
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { buildFitter, ENGINE, fitWeights, type Lessons } from "../src/support/fitter.js";
import { SPARRING, trainingGrounds } from "../src/support/lessons.js";

type Stage = Omit<Lessons, "grounds" | "seed">;

const MASTER: Stage[] = [
  {
    task: "master",
    pairings: SPARRING,
    games: 28_000,
    rate: [0.002, 0.0003],
    curiosity: [0.001, 0.0005],
    weights: "new",
  },
];

await buildFitter();
const grounds = await trainingGrounds();
let weights: Lessons["weights"];
for (const [at, stage] of MASTER.entries()) {
  weights = await fitWeights({ weights, ...stage, grounds, seed: at + 1 });
  await writeFile(join(ENGINE, "src/players/weights/master.generated.txt"), `${weights.policy}\n`);
  await writeFile(join(ENGINE, "src/analysis/weights/value.generated.txt"), `${weights.value}\n`);
}
