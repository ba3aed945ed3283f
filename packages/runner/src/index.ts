/** Plays many games of LGeneral-bench into a results folder. */

export * from "@lgeneral-bench/models/servers";
export { isDiskFull } from "./errors.js";
export * from "./folder/index.js";
export { gameId } from "./plan/game.js";
export { listGames } from "./plan/listing.js";
export * from "./play/host.js";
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
export type * from "./run/types.js";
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
export * from "./verify/index.js";
