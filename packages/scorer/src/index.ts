/** Grades LGeneral-bench results. Pure: it runs in Node, in a browser and in Deno. */

export { CodedError as ScorerError } from "@lgeneral-bench/core";
export {
  type Board,
  type BoardDivision,
  type BoardOptions,
  type BoardScale,
  boardScale,
  buildBoard,
  type DetailRow,
} from "./board.js";
export { type AdaptiveProtocol, climbOf, finderOf, isAdaptive, wavesOf } from "./climb.js";
export { groupBy, groupsOf } from "./collections.js";
export { compareGames, type Decision, type Difference, decide } from "./compare.js";
export {
  type Conditions,
  countedResults,
  type Division,
  type Member,
  splitDivisions,
} from "./division.js";
export { describeSettings, type Entrant, nameEntrants } from "./entrant.js";
export { costOfGame, type Figures, figuresOf, turnFigures } from "./figures.js";
export { type Estimate, estimate, type Stratum } from "./interval.js";
export * from "./metrics.js";
export {
  type Comparison,
  compareAll,
  comparedGames,
  compareEntries,
  compareVariants,
  findEntrant,
  gamesOfEntry,
  isCalled,
} from "./pairs.js";
export { latestResults, type Problem, type Problems, parseResults, parseUsage } from "./parse.js";
export * from "./points.js";
export { type Forecast, forecaster, pointsPerStep } from "./power.js";
export {
  PRACTICAL_WEIGHTS,
  type Practical,
  type PracticalWeights,
  practicalScore,
  weighPractical,
} from "./practical.js";
export * from "./protocol.js";
export {
  ANCHOR_RATING,
  type HeadToHead,
  type Rating,
  type RatingPool,
  rateEntries,
} from "./ratings.js";
export { type ReferenceGame, type ReferenceTable, shippedResults } from "./reference.js";
export * from "./result.js";
export { entryRows, gameLabels, gameRows, type Row, trackRows, turnRows } from "./rows.js";
export { describePlace, type Landmark, type Level, type Scale } from "./scale.js";
export { type Scores, scoreGames, type TrackScore, type TrackWeights } from "./scores.js";
export * from "./skills.js";
export { facingSides, pointsSoFar, standing } from "./standing.js";
export { placeOf, type Table, type TableRow } from "./table.js";
export * from "./usage.js";
export { describeVariant, type EntryVariant, entryVariantSchema, VARIANT_KEYS } from "./variant.js";
