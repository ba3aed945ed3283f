/** Every check, in the order of the skills. docs/skills.md describes them. */
import type { Check } from "./check.js";
import { losingAttack, newTarget, noFollowUp, sounderTarget, unusedAttack } from "./combat.js";
import { aircraftUnderFire, exposedGun, gunAhead } from "./guns.js";
import { idleReserve, leftEmpty, leftEmptyInSafety, unspentPrestige } from "./logistics.js";
import { blindMove, dawdling, likelyAmbush, strayMove, wrongHex } from "./movement.js";

export const CHECKS: readonly Check[] = [
  wrongHex,
  strayMove,
  losingAttack,
  unusedAttack,
  sounderTarget,
  newTarget,
  noFollowUp,
  exposedGun,
  gunAhead,
  aircraftUnderFire,
  blindMove,
  likelyAmbush,
  leftEmpty,
  leftEmptyInSafety,
  unspentPrestige,
  idleReserve,
  dawdling,
];
