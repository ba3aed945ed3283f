/** Language models behind one small handle. Importing this loads neither pi nor a provider's SDK. */

export { BUILTIN_PROVIDERS } from "./builtin-providers.js";
export { allModelNames, findKnownModel, knownProvider, providerNames } from "./catalogue.js";
export { type CheckOptions, checkModel } from "./check.js";
export { keyOf } from "./endpoint-key.js";
export {
  FAULT_ACTIONS,
  type FaultAction,
  type FaultCode,
  FaultError,
  formatFault,
  type ModelFault,
  modelFault,
} from "./fault.js";
export type {
  CallOptions,
  CallReport,
  ModelCheck,
  ModelHandle,
  ModelReply,
  OpenOptions,
  Patience,
  Wait,
} from "./handle.js";
export { isLocalAddress } from "./http.js";
export type { Bound, Charge, Meter } from "./meter.js";
export { listKeys, openModel } from "./open.js";
export { configFolder, pricesPath } from "./paths.js";
export { readIfPresent } from "./pi-files.js";
export { piTool } from "./pi-tools.js";
export { loadPrices, loadStatedPrices } from "./prices.js";
export { redactAddress, redactSecrets } from "./redact.js";
export { isSameModel } from "./same-model.js";
export { callServer, type ServerCall } from "./server-api.js";
export {
  CALLING_MODES,
  type CallingMode,
  ENDPOINT_KINDS,
  type Endpoint,
  type EndpointKind,
  type ModelSpec,
  parseModelName,
  type Sampling,
  samplingSchema,
  splitModel,
  THINKING_LEVELS,
  type ThinkingLevel,
  TOOL_MODES,
  type ToolMode,
} from "./spec.js";
export { tokensOf } from "./tokens.js";
