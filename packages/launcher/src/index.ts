export { type LuckOptions, measureLuck, reviewRecord } from "./analysis.js";
export { findEngine, playerVersions, RULES_VERSION } from "./binary.js";
export { type Engine, type LaunchOptions, launchEngine } from "./engine.js";
export type { GameOptions } from "./game.js";
export type { Match, MatchOptions } from "./match.js";
/** @deprecated Use `playBuiltIn`. The harness has a `playGame` of its own. */
export {
  countOutcomes,
  type PlayedGame,
  playBuiltIn,
  playBuiltIn as playGame,
  type SimulateOptions,
  type Simulation,
  simulate,
} from "./offline.js";
export { openPool, type Pool, type PoolOptions, sharedPool } from "./pool.js";
export { type ReplayReport, replayRecords } from "./replay.js";
export { surveyor } from "./survey.js";
