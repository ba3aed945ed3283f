export { type LuckOptions, measureLuck, reviewRecord } from "./analysis.js";
export { findEngine, playerVersions, RULES_VERSION } from "./binary.js";
export { type Engine, type LaunchOptions, launchEngine, type WatchOptions } from "./engine.js";
export type { Controls, GameOptions } from "./game.js";
export type { Address, CloneOptions, Match, ServeOptions, StartOptions } from "./match.js";
export { type Offer, type OfferedUnit, readOffers } from "./offers.js";
export {
  countOutcomes,
  type OutcomeCount,
  type PlayedGame,
  playGame,
  type SimulatedGame,
  type SimulateOptions,
  type Simulation,
  simulate,
} from "./offline.js";
export { openPool, type Pool, type PoolOptions, sharedPool } from "./pool.js";
export type { EngineExit } from "./process.js";
export { type LuckRequest, type Points, type Replay, replayRecords } from "./replay.js";
export { measureOperation, type OperationMeasures, surveyor } from "./survey.js";
