/** Plays many games of LGeneral-bench into a results folder. */

export {
  type CatalogueModel,
  discoverModels,
  gamesAtOnce,
  LOCAL_SERVER,
  type LoadProfile,
  loadModel,
  parseServers,
  type RestrictedHours,
  type Restriction,
  readServers,
  restrictionAt,
  SERVER_KINDS,
  type Server,
  type ServerInput,
  saveServers,
  serverSchema,
  serversPath,
  unloadModels,
  WEEKDAYS,
} from "@lgeneral-bench/models/servers";
export { isDiskFull } from "./errors.js";
export {
  BUILT_IN,
  type ControlCommand,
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
  type RunSettings,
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
export { listGames } from "./plan/listing.js";
export {
  type CheckOutcome,
  type Host,
  HostLost,
  type Job,
  type JobLink,
  type ModelChoice,
  type ModelInfo,
  type OfferedModel,
  type PlayerSpec,
  type ServerInfo,
  type ServerNews,
} from "./play/host.js";
export { serverInfo } from "./play/live-servers.js";
export { LocalHost, type LocalHostOptions } from "./play/local-host.js";
export { type OpenPlayerOptions, openPlayer } from "./play/open-player.js";
export { ASSUMED_TOKENS_PER_SECOND } from "./question/candidate.js";
export {
  type Amount,
  type Plan,
  type PlanOptions,
  planQuestion,
  type Quote,
} from "./question/plan.js";
export { localOrigin } from "./run/local-options.js";
export { resumeRun, runSuite, startRun } from "./run/start.js";
export type {
  DriveOptions,
  GameLabel,
  LocalOptions,
  OwnAgent,
  ResumeOptions,
  Run,
  RunEvent,
  RunOptions,
  RunSummary,
} from "./run/types.js";
export { type ExportOptions, exportSuite } from "./suite/export.js";
export {
  deleteSuite,
  findSuite,
  formatSuite,
  listSuites,
  loadSuite,
  parseSuite,
  readSuite,
  saveSuite,
} from "./suite/files.js";
export { type GameFlags, type SuiteFlags, suiteFromFlags } from "./suite/flags.js";
export {
  type Suite,
  type SuiteInput,
  type SuiteModel,
  type SuiteScenario,
  type SuiteVariant,
  suiteModelSchema,
  suiteSchema,
} from "./suite/schema.js";
export {
  newSecretSeed,
  seedHash,
  type Verification,
  type VerifyOptions,
  verifyFolder,
} from "./verify/index.js";
