/** The stages of `npm run fit`. Each starts from the weights that the one before left. */
import { join } from "node:path";
import { FITTER_FOLDER, type Lessons } from "./fitter.js";

export interface Stage
  extends Pick<Lessons, "games" | "rate" | "curiosity" | "objectives" | "margin"> {
  /** The training grounds, those with the drills, or the vast maps. */
  course: "general" | "drilled" | "vast";
}

/** Strength is a quick guide at first, but a side that prizes it does not attack when behind. */
// biome-ignore format: a table
export const STAGES: Stage[] = [
  { course: "general", games: 30_000, rate: [0.002, 0.001], curiosity: [0.001, 0.0007], objectives: 0.4, margin: 0.3 },
  { course: "general", games: 100_000, rate: [0.001, 0.0007], curiosity: [0.0007, 0.0005], objectives: 0.4, margin: 0.25 },
  { course: "drilled", games: 100_000, rate: [0.0007, 0.0004], curiosity: [0.0005, 0.0004], objectives: 0.4, margin: 0.2 },
  { course: "drilled", games: 100_000, rate: [0.0004, 0.0002], curiosity: [0.0004, 0.0003], objectives: 0.4, margin: 0.2 },
  { course: "drilled", games: 70_000, rate: [0.0002, 0.00001], curiosity: [0.0003, 0.00015], objectives: 0.4, margin: 0.2 },
  { course: "vast", games: 30_000, rate: [0.0006, 0.00003], curiosity: [0.0004, 0.0002], objectives: 0.8, margin: 0.8 },
];

/** Where a stage, counted from 1, leaves both networks' weights. */
export const checkpointOf = (stage: number): string => join(FITTER_FOLDER, `stage-${stage}.json`);

/** The last whose value function learned from battles. */
export const BATTLE_CHECKPOINT = checkpointOf(
  STAGES.findLastIndex(({ course }) => course !== "vast") + 1,
);
