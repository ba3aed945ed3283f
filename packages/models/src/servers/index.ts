/** Model servers: their file, catalogues, load profiles and restricted hours. */
export { serversPath } from "../paths.js";
export { discoverModels } from "./discovery.js";
export { parseServers, readServers, saveServers } from "./file.js";
export { type Restriction, restrictionAt } from "./hours.js";
export { loadModel, unloadModels } from "./loading.js";
export { gamesAtOnce } from "./resolve.js";
export type { CatalogueModel, LoadProfile, Server, ServerInput } from "./server.js";
