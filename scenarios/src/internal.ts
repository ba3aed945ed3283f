/** What the other packages of LGeneral-bench use of this one. It may change in any release. */

export { isUnfree } from "./credit.js";
export { CALIBRATION } from "./fresh/trial.js";
export { keyword } from "./keyword.js";
export { chooseName, nearestSentence, unknownName } from "./names.js";
export { OPERATION_SIZES, type Surveyor } from "./operations/generate.js";
export { requirePlayable } from "./playable.js";
export {
  ORDER_KINDS,
  type ScenarioVictoryTest,
  TERRAIN_LOOKS,
  type UnitFlag,
  type VictoryCondition,
} from "./schema.js";
