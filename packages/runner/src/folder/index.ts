/** Reads and controls a results folder. It loads neither the engine nor any model's library. */
export { type Controlled, type ControlOptions, control, findTargets } from "./control.js";
export { findGameId } from "./find.js";
export { type Merged, mergeFolders } from "./merge.js";
export { type FolderPaths, folderPaths, type GamePaths, gamePaths } from "./paths.js";
export {
  type ReadOptions,
  readRecord,
  readResults,
  readTranscript,
  readTurns,
  readUsage,
} from "./read.js";
export { CONTROL_COMMANDS, type ControlCommand, type RunSettings } from "./run-files.js";
export { readStatus, StatusReader } from "./status.js";
export {
  BUILT_IN,
  GAME_STATES,
  type GameCounts,
  type GameStatus,
  type RunStatus,
  type ServerStatus,
} from "./status-types.js";
