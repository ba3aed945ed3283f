/**
 * Trains `master` and its value function by self-play, and writes their weights into the engine's
 * sources. Run it as `npm run fit`, or for the value function alone as `npm run fit -- value`.
 */
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { buildFitter, ENGINE, fitWeights, type Lessons } from "../src/support/fitter.js";
import { ALL_COMERS, SPARRING, trainingGrounds, valueGrounds } from "../src/support/lessons.js";

type Stage = Pick<Lessons, "task" | "games" | "rate" | "curiosity">;

const STAGES: Stage[] = [
  { task: "master", games: 28_000, rate: [0.002, 0.001], curiosity: [0.001, 0.0007] },
  { task: "master", games: 90_000, rate: [0.001, 0.0005], curiosity: [0.0007, 0.0004] },
  { task: "master", games: 36_000, rate: [0.0005, 0.00003], curiosity: [0.0004, 0.0002] },
  { task: "value", games: 80_000, rate: [0.002, 0.00003] },
];

const [only] = process.argv.slice(2);
if (only !== undefined && only !== "value")
  throw new Error(`Give no argument, or "value", not ${only}.`);

await buildFitter();
const training = await trainingGrounds();
let weights: Lessons["weights"] = only ? undefined : "new";
for (const [at, stage] of STAGES.entries()) {
  if (only && stage.task !== only) continue;
  const [grounds, pairings] =
    stage.task === "master" ? [training, SPARRING] : [valueGrounds(training), ALL_COMERS];
  weights = await fitWeights({ ...stage, grounds, pairings, weights, seed: at + 1 });
  await writeFile(join(ENGINE, "src/players/weights/master.generated.txt"), `${weights.policy}\n`);
  await writeFile(join(ENGINE, "src/analysis/weights/value.generated.txt"), `${weights.value}\n`);
  console.error(`Finished stage ${at + 1} of ${STAGES.length}.`);
}
