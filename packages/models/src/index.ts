/** Language models behind one small handle. Importing this loads neither pi nor a provider's SDK. */

export { checkModel, type ModelCheckOptions } from "./check.js";
export type { ModelFault } from "./fault.js";
export type { ModelCheck, ModelHandle, OpenOptions } from "./handle.js";
export { openModel } from "./open.js";
export { configFolder, pricesPath } from "./paths.js";
export { loadPrices } from "./prices.js";
export type { ModelSpec } from "./spec.js";
