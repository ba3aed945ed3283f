/** Language models behind one small handle. Importing this loads neither pi nor a provider's SDK. */
export { configFolder, pricesPath } from "../paths.js";
export { BUILTIN_PROVIDERS } from "./builtin-providers.js";
export { allModelNames, findKnownModel, knownProvider, providerNames } from "./catalogue.js";
export { type CheckOptions, checkModel } from "./check.js";
export { keyOf } from "./endpoint-key.js";
export * from "./fault.js";
export type * from "./handle.js";
export { isLocalAddress } from "./http.js";
export { listKeys, openModel } from "./open.js";
export { readIfPresent } from "./pi-files.js";
export { loadPrices } from "./prices.js";
export { redactAddress } from "./redact.js";
export { isSameModel } from "./same-model.js";
export { callServer, type ServerCall } from "./server-api.js";
export * from "./spec.js";
export { tokensOf } from "./tokens.js";
