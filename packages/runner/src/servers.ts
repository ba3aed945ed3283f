/** The servers that a run takes, for a program that depends on the runner alone. */
export {
  type CatalogueModel,
  discoverModels,
  gamesAtOnce,
  type LoadProfile,
  loadModel,
  parseServers,
  type RestrictedHours,
  type Restriction,
  readServers,
  restrictionAt,
  type Server,
  type ServerInput,
  saveServers,
  unloadModels,
} from "@lgeneral-bench/models/servers";
