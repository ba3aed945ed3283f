/** Scenarios for LGeneral-bench. Everything here also runs in a browser; files are under `./node`. */

export { CodedError as InputError } from "@lgeneral-bench/core";
export { generateBattle } from "./battle/generate.js";
export { BUNDLED_SCENARIOS, type BundledName, bundledScenario } from "./bundled/index.js";
export { withBundledPalette } from "./bundled/palette.js";
export { type ArenaRequest, generateArena } from "./fresh/generate.js";
export {
  adjacentHexes,
  formatHex,
  type Hex,
  hexDistance,
  hexImage,
  innerHexes,
  isInner,
  isOnMap,
  type MapSize,
  neighbours,
  parseHex,
  sameHex,
} from "./hex.js";
export { parseJsonFile } from "./json-file.js";
export { importLGeneralScenario, type OpenCompanion } from "./lgeneral/import.js";
export type { TextFile } from "./lgeneral/section.js";
export { LIMITS } from "./limits.js";
export { nearestNames } from "./names.js";
export { generateOperation, type OperationRequest } from "./operations/generate.js";
export { withAggression, withTurnLimit } from "./options.js";
export { playProblems } from "./playable.js";
export { checkValue, formatProblems, type Problem } from "./problems.js";
export { parseScenario, parseScenarioFile, scenarioProblems } from "./scenario.js";
export { type Scenario, scenarioSchema } from "./schema.js";
