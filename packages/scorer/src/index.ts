/** Grades LGeneral-bench results. Pure: it runs in Node, in a browser and in Deno. */

export { CodedError as ScorerError } from "@lgeneral-bench/core";
export { type BoardOptions, buildBoard, type Leaderboard } from "./board.js";
export { climbOf } from "./climb.js";
export { compareGames, type Decision, type Difference, decide } from "./compare.js";
export { countedResults, type Division, splitDivisions } from "./division.js";
export { type Figures, figuresOf } from "./figures.js";
export { type Estimate, estimate, type Stratum } from "./interval.js";
export { sumTurns, type Tokens, type TurnMetrics, turnMetricsSchema } from "./metrics.js";
export type { NamedEntry } from "./named-entry.js";
export { type Comparison, compareAll, compareEntries } from "./pairs.js";
export { parseResults, parseUsage } from "./parse.js";
export {
  ARENA_POINTS,
  type GameEnd,
  type Grade,
  gradeGame,
  POLAND_POINTS,
  type PointsTable,
} from "./points.js";
export {
  type Practical,
  type PracticalWeights,
  practicalScore,
  weighPractical,
} from "./practical.js";
export {
  PROTOCOLS,
  type Protocol,
  type ProtocolGame,
  type ProtocolName,
  protocolGames,
  TABLE_SEEDS,
} from "./protocol.js";
export { type RatingPool, rateEntries } from "./ratings.js";
export { shippedResults } from "./reference.js";
export {
  type Entry,
  type Facts,
  type GameResult,
  gameResultSchema,
  LUCK_VERSION,
} from "./result.js";
export { entryRows, gameRows, type Row, trackRows, turnRows } from "./rows.js";
export { type Scores, scoreGames, type TrackWeights } from "./scores.js";
export { pointsSoFar, standing } from "./standing.js";
export { placeOf, type TableRow } from "./table.js";
export { costOf, type PriceTable, priceTableSchema, type Usage, usageSchema } from "./usage.js";
