/** Model servers: their file, catalogues, load profiles and restricted hours. */
export { serversPath } from "../paths.js";
export { discoverModels, requireModel, serverFromFlags } from "./discovery.js";
export { parseServers, readServers, saveServers } from "./file.js";
export { type Restriction, restrictionAt } from "./hours.js";
export { findProfile, loadModel, loadsModels, unloadModels } from "./loading.js";
export {
  findServer,
  gamesAtOnce,
  isDryRun,
  type ModelSettings,
  modelSpec,
  providerOf,
} from "./resolve.js";
export {
  type CatalogueModel,
  LOCAL_SERVER,
  type LoadProfile,
  type RestrictedHours,
  SERVER_KINDS,
  type Server,
  type ServerInput,
  serverSchema,
  WEEKDAYS,
} from "./server.js";
