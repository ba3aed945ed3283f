/** Language models behind one small handle. Importing this loads neither pi nor a provider's SDK. */

export { allModelNames } from "./catalogue.js";
export { checkModel, type ModelCheckOptions } from "./check.js";
export {
  FAULT_ACTIONS,
  type FaultAction,
  FaultError,
  formatFault,
  type ModelFault,
  modelFault,
} from "./fault.js";
export type { ModelCheck, ModelHandle, ModelReply, OpenOptions, Patience } from "./handle.js";
export type { Bound, Charge, Meter } from "./meter.js";
export { listKeys, openModel } from "./open.js";
export { configFolder, pricesPath } from "./paths.js";
export { piTool } from "./pi-tools.js";
export { loadPrices, loadStatedPrices } from "./prices.js";
export {
  type CallingMode,
  type ModelSpec,
  parseModelName,
  type Sampling,
  samplingSchema,
  THINKING_LEVELS,
  type ThinkingLevel,
  TOOL_MODES,
  type ToolMode,
} from "./spec.js";
export { tokensOf } from "./tokens.js";
