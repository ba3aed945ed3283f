/**
 * Trains `master` by self-play from random weights, and writes its policy into the engine's sources.
 * Every run gives the same weights. Each stage leaves a checkpoint, so `npm run fit -- 3` goes on
 * from stage 3, and `npm run fit -- 3 4` stops after stage 4.
 */
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { buildFitter, ENGINE, fitWeights, type Lessons } from "../src/support/fitter.js";
import { drills, SPARRING, trainingGrounds } from "../src/support/lessons.js";
import { VAST_SPARRING, vastGrounds } from "../src/support/sectors.js";
import { checkpointOf, STAGES } from "../src/support/stages.js";

const [first = 1, last = STAGES.length] = process.argv.slice(2).map(Number);
if (!STAGES[first - 1] || !STAGES[last - 1] || last < first)
  throw new Error(`Give the first stage to run, and the last, from 1 to ${STAGES.length}.`);
const stages = STAGES.slice(first - 1, last);

let weights: Lessons["weights"] =
  first === 1 ? "new" : JSON.parse(await readFile(checkpointOf(first - 1), "utf8"));
await buildFitter();
const sectors = stages.some(({ course }) => course === "vast") ? await vastGrounds() : [];
const training = stages.some(({ course }) => course !== "vast") ? await trainingGrounds() : [];
const COURSES = {
  general: { grounds: training, pairings: SPARRING },
  drilled: { grounds: [...training, ...drills(training)], pairings: SPARRING },
  vast: { grounds: sectors, pairings: VAST_SPARRING, vast: true },
};

for (const [at, { course, ...stage }] of stages.entries()) {
  const seed = first + at;
  weights = await fitWeights({ task: "master", ...COURSES[course], ...stage, weights, seed });
  await writeFile(checkpointOf(seed), JSON.stringify(weights));
  await writeFile(join(ENGINE, "src/players/weights/master.generated.txt"), `${weights.policy}\n`);
  console.error(`Finished stage ${seed} of ${STAGES.length}.`);
}
