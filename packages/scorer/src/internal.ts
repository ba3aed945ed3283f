/** What the other packages of LGeneral-bench use of this one. It may change in any release. */

export type { BoardDivision, BoardScale, DetailRow } from "./board.js";
export { type AdaptiveProtocol, finderOf, isAdaptive, wavesOf } from "./climb.js";
export { groupBy, groupsOf } from "./collections.js";
export type { Conditions, EntryResults } from "./division.js";
export { costOfGame, turnFigures } from "./figures.js";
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
  TURN_ENDINGS,
  type TurnEnding,
  tokensSchema,
  withRetries,
} from "./metrics.js";
export { describeSettings, nameEntries } from "./named-entry.js";
export { comparedGames, compareVariants, findEntry, gamesOfEntry, isCalled } from "./pairs.js";
export { type Forecast, forecaster, pointsPerStep } from "./power.js";
export {
  DEFAULT_FIRST_SEED,
  findProtocol,
  PROTOCOL_NAMES,
  pointsTableOf,
  type SeedCounts,
  type TableName,
  TRACK_NAMES,
  type Track,
  type TrackName,
  trackOf,
} from "./protocol.js";
export type { HeadToHead, Rating } from "./ratings.js";
export type { ReferenceGame } from "./reference.js";
export {
  adjustedPoints,
  type EngineResult,
  engineResultSchema,
  entryKey,
  entrySchema,
  FACT_NAMES,
  FIRST_PROMPT,
  factsSchema,
  type GradedOutcome,
  isReferenceModel,
  isScored,
  type Limits,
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
export { gameLabels, gameRowMaker } from "./rows.js";
export { describePlace, fullWave, type Landmark, type Level, type Scale } from "./scale.js";
export type { TrackScore } from "./scores.js";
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
export { facingSides } from "./standing.js";
export type { Table } from "./table.js";
export { type Price, priceAt, priceSchema, totalTokens, USAGE_FORMAT } from "./usage.js";
export { type EntryVariant, entryVariantSchema, VARIANT_KEYS } from "./variant.js";
