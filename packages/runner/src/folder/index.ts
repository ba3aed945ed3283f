/** Reads and controls a results folder. It loads neither the engine nor any model's library. */
export { type Controlled, type ControlOptions, control } from "./control.js";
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
export { readStatus, StatusReader } from "./status.js";
export type { GameStatus, RunStatus } from "./status-types.js";
