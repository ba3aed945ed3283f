/** Grades LGeneral-bench results. Pure: it runs in Node, in a browser and in Deno. */

export { CodedError as ScorerError } from "@lgeneral-bench/core";
export {
  type BoardDivision,
  type BoardOptions,
  type BoardScale,
  buildBoard,
  type DetailRow,
  type Leaderboard,
} from "./board.js";
export { type AdaptiveProtocol, climbOf, finderOf, isAdaptive, wavesOf } from "./climb.js";
export { groupBy, groupsOf } from "./collections.js";
export { compareGames, type Decision, type Difference, decide } from "./compare.js";
export {
  type Conditions,
  countedResults,
  type Division,
  type EntryResults,
  splitDivisions,
} from "./division.js";
export { costOfGame, type Figures, figuresOf, turnFigures } from "./figures.js";
export { type Estimate, estimate, type Stratum } from "./interval.js";
export {
  AGENT_FAILED,
  addTokens,
  type BilledTokens,
  countCleanTurns,
  countRefused,
  emptyTurnMetrics,
  type GameMetrics,
  gameMetricsSchema,
  hasTokens,
  noTokens,
  sumGames,
  sumTurns,
  type Tokens,
  TURN_ENDINGS,
  type TurnEnding,
  type TurnMetrics,
  tokensSchema,
  turnMetricsSchema,
  withRetries,
} from "./metrics.js";
export { describeSettings, type NamedEntry, nameEntries } from "./named-entry.js";
export {
  type Comparison,
  compareAll,
  comparedGames,
  compareEntries,
  compareVariants,
  findEntry,
  gamesOfEntry,
  isCalled,
} from "./pairs.js";
export { type LineProblems, latestResults, parseResults, parseUsage } from "./parse.js";
export {
  ARENA_POINTS,
  type GameEnd,
  type Grade,
  gradeGame,
  POLAND_POINTS,
  type PointsTable,
} from "./points.js";
export { type Forecast, forecaster, pointsPerStep } from "./power.js";
export {
  PRACTICAL_WEIGHTS,
  type Practical,
  type PracticalWeights,
  practicalScore,
  weighPractical,
} from "./practical.js";
export {
  DEFAULT_FIRST_SEED,
  findProtocol,
  PROTOCOL_NAMES,
  PROTOCOLS,
  type Protocol,
  type ProtocolGame,
  type ProtocolName,
  pointsTableOf,
  protocolGames,
  type SeedCounts,
  TABLE_SEEDS,
  type TableName,
  TRACK_NAMES,
  type Track,
  type TrackName,
  trackOf,
} from "./protocol.js";
export {
  ANCHOR_RATING,
  type HeadToHead,
  type Rating,
  type RatingPool,
  rateEntries,
} from "./ratings.js";
export { type ReferenceGame, shippedResults } from "./reference.js";
export {
  adjustedPoints,
  type EngineResult,
  type Entry,
  engineResultSchema,
  entryKey,
  entrySchema,
  FACT_NAMES,
  type Facts,
  FIRST_PROMPT,
  factsSchema,
  type GameResult,
  type GradedOutcome,
  gameResultSchema,
  isDnf,
  isReferenceModel,
  isScored,
  type Limits,
  LUCK_VERSION,
  laterVersions,
  type Opponent,
  type PlayerVersions,
  plainEntry,
  REFERENCE_MODELS,
  RESULT_FORMAT,
  type Status,
  type StoredSideFacts,
  type Submission,
  settingsKey,
  submissionSchema,
} from "./result.js";
export { entryRows, gameLabels, gameRows, type Row, trackRows, turnRows } from "./rows.js";
export { describePlace, type Landmark, type Level, type Scale } from "./scale.js";
export { type Scores, scoreGames, type TrackScore, type TrackWeights } from "./scores.js";
export {
  type MistakeCount,
  type MistakeRate,
  mistakeRate,
  SKILL_TITLES,
  type Skill,
  type SkillChange,
  type SkillCheck,
  type SkillExample,
  type SkillName,
  type SkillProfile,
  skillChanges,
  skillRows,
} from "./skills.js";
export { facingSides, pointsSoFar, standing } from "./standing.js";
export { placeOf, type Table, type TableRow } from "./table.js";
export {
  costOf,
  type Price,
  type PriceTable,
  priceAt,
  priceSchema,
  priceTableSchema,
  totalTokens,
  USAGE_FORMAT,
  type Usage,
  usageSchema,
} from "./usage.js";
export { type EntryVariant, entryVariantSchema, VARIANT_KEYS } from "./variant.js";
