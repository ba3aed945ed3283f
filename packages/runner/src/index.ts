/** Plays many games of LGeneral-bench into a results folder. */

export {
  type Controlled,
  type ControlOptions,
  control,
  type FolderPaths,
  folderPaths,
  type GamePaths,
  type GameStatus,
  gamePaths,
  type Merged,
  mergeFolders,
  type ReadOptions,
  type RunStatus,
  readRecord,
  readResults,
  readStatus,
  readTranscript,
  readTurns,
  readUsage,
  StatusReader,
} from "./folder/index.js";
export { gameId } from "./plan/game.js";
export type { Host, Job, JobLink } from "./play/host.js";
export { LocalHost, type LocalHostOptions } from "./play/local-host.js";
export { type OpenPlayerOptions, openPlayer } from "./play/open-player.js";
export { type Plan, type PlanOptions, planQuestion } from "./question/plan.js";
export { localOrigin } from "./run/local-options.js";
export { resumeRun, runSuite, startRun } from "./run/start.js";
export type {
  OwnAgent,
  ResumeOptions,
  Run,
  RunEvent,
  RunOptions,
  RunSummary,
} from "./run/types.js";
// biome-ignore lint/performance/noReExportAll: that file is itself a chosen list.
export * from "./servers.js";
export { type ExportOptions, exportSuite } from "./suite/export.js";
export {
  deleteSuite,
  formatSuite,
  listSuites,
  loadSuite,
  parseSuite,
  readSuite,
  saveSuite,
} from "./suite/files.js";
export { type SuiteFlags, suiteFromFlags } from "./suite/flags.js";
export type { Suite, SuiteInput } from "./suite/schema.js";
export {
  newSecretSeed,
  seedHash,
  type Verification,
  type VerifyOptions,
  verifyFolder,
} from "./verify/index.js";
