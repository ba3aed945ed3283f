/** Every check, in the order of the skills. docs/skills.md describes them. */
import type { Check } from "./check.js";
import {
  aircraftUnderFire,
  exposedGun,
  gunAhead,
  losingAttack,
  spreadFire,
  unusedAttack,
} from "./combat.js";
import { idleReserve, leftEmpty, unspentPrestige } from "./logistics.js";
import { blindMove, dawdling, likelyAmbush, strayMove, wrongHex } from "./movement.js";

export const CHECKS: readonly Check[] = [
  wrongHex,
  strayMove,
  losingAttack,
  unusedAttack,
  spreadFire,
  exposedGun,
  gunAhead,
  aircraftUnderFire,
  blindMove,
  likelyAmbush,
  leftEmpty,
  unspentPrestige,
  idleReserve,
  dawdling,
];
