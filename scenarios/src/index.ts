/** Scenarios for LGeneral-bench. Everything here also runs in a browser; files are under `./node`. */

export { CodedError as InputError } from "@lgeneral-bench/core";
export { generateBattle } from "./battle/generate.js";
export { BUNDLED_SCENARIOS, type BundledName, bundledScenario } from "./bundled/index.js";
export { withBundledPalette } from "./bundled/palette.js";
export { isUnfree } from "./credit.js";
export { type ArenaRequest, generateArena } from "./fresh/generate.js";
export { CALIBRATION, type Simulator } from "./fresh/trial.js";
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
export { findWord, keyword } from "./keyword.js";
export {
  type ImportOptions,
  importLGeneralScenario,
  type OpenCompanion,
} from "./lgeneral/import.js";
export type { TextFile } from "./lgeneral/section.js";
export { LIMITS } from "./limits.js";
export { nearestNames, nearestSentence } from "./names.js";
export {
  generateOperation,
  OPERATION_SIZES,
  type OperationRequest,
  type Surveyor,
} from "./operations/generate.js";
export { withAggression, withTurnLimit } from "./options.js";
export { playProblems, requirePlayable } from "./playable.js";
export { ARENA_POINTS, defaultPoints, POLAND_POINTS, type PointsTable } from "./points.js";
export { checkValue, formatProblems, type Problem } from "./problems.js";
export { parseScenario, parseScenarioFile, scenarioProblems } from "./scenario.js";
export {
  ORDER_KINDS,
  type Scenario,
  type ScenarioVictoryTest,
  scenarioSchema,
  TERRAIN_LOOKS,
  type UnitFlag,
  type VictoryCondition,
} from "./schema.js";
