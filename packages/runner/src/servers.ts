/** The servers that a run takes, for a program that depends on the runner alone. */

export type { RestrictedHours } from "@lgeneral-bench/models/internal";
export {
  type CatalogueModel,
  discoverModels,
  gamesAtOnce,
  type LoadProfile,
  loadModel,
  parseServers,
  type Restriction,
  readServers,
  restrictionAt,
  type Server,
  type ServerInput,
  saveServers,
  unloadModels,
} from "@lgeneral-bench/models/servers";
