/** What the other packages of LGeneral-bench use of this one. It may change in any release. */

export { allModelNames } from "./catalogue.js";
export { FAULT_ACTIONS, type FaultAction, FaultError, formatFault, modelFault } from "./fault.js";
export type { ModelReply, Patience } from "./handle.js";
export type { Bound, Charge, Meter } from "./meter.js";
export { listKeys } from "./open.js";
export { piTool } from "./pi-tools.js";
export { loadStatedPrices } from "./prices.js";
export { requireModel, serverFromFlags } from "./servers/discovery.js";
export { findProfile, loadsModels } from "./servers/loading.js";
export {
  findServer,
  isDryRun,
  type ModelSettings,
  modelSpec,
  providerOf,
} from "./servers/resolve.js";
export {
  LOCAL_SERVER,
  type RestrictedHours,
  SERVER_KINDS,
  serverSchema,
  WEEKDAYS,
} from "./servers/server.js";
export {
  type CallingMode,
  parseModelName,
  type Sampling,
  samplingSchema,
  THINKING_LEVELS,
  type ThinkingLevel,
  TOOL_MODES,
  type ToolMode,
} from "./spec.js";
export { tokensOf } from "./tokens.js";
