/** Made-up results, and simulations of the statistics, for tests and benchmarks. */

export { stepOf } from "../climb.js";
export { gapBetween } from "../interval.js";
export { RATED_LEVELS } from "../rated.generated.js";
export { type Odds, type RatedLevels, ratedScale } from "../rated.js";
export { chooseLevels, dispersionOf, estimatePlace, expectedScore, type Step } from "../scale.js";
export {
  type Coverage,
  differenceCoverage,
  ratingCoverage,
  resampledCoverage,
  resampledDifference,
  resampledDuel,
  scoreCoverage,
  sequentialRecord,
} from "./calibration.js";
export { madeUpGame, madeUpLadder } from "./games.js";
export { MADE_UP_PLAYERS, type MadeUpPlayer, seededRandom } from "./players.js";
