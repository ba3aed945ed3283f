/** Written by `npm run levels` from real games. Do not edit. */
import type { RatedLevels } from "./rated.js";

export const RATED_LEVELS: RatedLevels = {
  odds: [
    ["bot/random", 100, 100],
    ["bot/cpu", 100, 20],
    ["bot/cpu", 100, 30],
    ["bot/cpu", 100, 40],
    ["bot/cpu", 100, 50],
    ["bot/cpu", 100, 60],
    ["bot/cpu", 100, 70],
    ["bot/cpu", 100, 80],
    ["bot/cpu", 100, 90],
    ["bot/cpu", 100, 100],
    ["bot/cpu", 90, 100],
    ["bot/cpu", 80, 100],
    ["bot/cpu", 70, 100],
    ["bot/cpu", 60, 100],
    ["bot/cpu", 50, 100],
    ["bot/cpu", 40, 100],
  ],
  slope: 0.58,
  floor: 0.05,
  dispersion: { plain: 0.3, adjusted: 0.25 },
  landmarks: [],
};
