/** Made-up results, and simulations of the statistics, for tests and benchmarks. */

export type { Odds } from "../rated.js";
export { chooseLevels, estimatePlace, type Step } from "../scale.js";
export { stepOf } from "../climb.js";
export { RATED_LEVELS } from "../rated.generated.js";
export { type Odds, type RatedLevels, ratedScale } from "../rated.js";
export { dispersionOf, estimatePlace, expectedScore, type Step } from "../scale.js";
export {
  type Coverage,
  differenceCoverage,
  ratingCoverage,
  resampledCoverage,
  resampledDifference,
  resampledDuel,
  type SequentialRecord,
  scoreCoverage,
  sequentialRecord,
} from "./calibration.js";
export { type GameSketch, madeUpGame, madeUpLadder } from "./games.js";
export { MADE_UP_PLAYERS, type MadeUpPlayer, type Random, seededRandom } from "./players.js";
