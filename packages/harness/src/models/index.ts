/** Language models behind one small handle. Importing this loads neither pi nor a provider's SDK. */
export * from "./fault.js";
export type * from "./handle.js";
export * from "./spec.js";
