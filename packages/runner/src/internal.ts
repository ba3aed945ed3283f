/** What the other packages of LGeneral-bench use of this one. It may change in any release. */

export { isDiskFull } from "./errors.js";
export { listGames } from "./plan/listing.js";
export {
  type CheckOutcome,
  HostLost,
  type ModelChoice,
  type ModelInfo,
  type OfferedModel,
  type ServerInfo,
  type ServerNews,
} from "./play/host.js";
export { ASSUMED_TOKENS_PER_SECOND } from "./question/candidate.js";
export type { Amount, Quote } from "./question/plan.js";
export type { DriveOptions, GameLabel, LocalOptions } from "./run/types.js";
export { findSuite } from "./suite/files.js";
export type { GameFlags } from "./suite/flags.js";
export {
  type SuiteModel,
  type SuiteScenario,
  type SuiteVariant,
  suiteModelSchema,
  suiteSchema,
} from "./suite/schema.js";
export { writeFinishedRuns } from "./verify/finished-runs.js";
export { verifyResults } from "./verify/verify.js";
