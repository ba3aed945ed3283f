/** What gives `piAgent` its model, for a program that depends on the harness alone. */
export {
  checkModel,
  configFolder,
  loadPrices,
  type ModelCheck,
  type ModelCheckOptions,
  type ModelHandle,
  type ModelSpec,
  type OpenOptions,
  openModel,
  pricesPath,
} from "@lgeneral-bench/models";
