/** Protocol `operations`: generated planning problems, each won or lost. */
import type { PointsTable } from "./points.js";
import type { Protocol } from "./protocol-types.js";
import type { Level } from "./scale.js";

const OPERATION_POINTS: PointsTable = {
  success: { won: 1, lost: 0 },
  failure: { won: 1, lost: 0 },
};

/** From size 1, the mean of the least look-ahead that wins, as `npm run bench -- operations` finds. */
const HORIZONS = [1, 2, 4, 6, 8, 9, 10, 20, 20, 25, 30, 35, 37, 43, 47, 51];

function sizeAt(horizon: number, index: number): Level {
  const size = index + 1;
  return {
    // On an operation's second side, every built-in player keeps the timetable.
    opponent: "bot/cpu",
    horizon,
    meaning: `solves half the operations of size ${size}, which take a look-ahead of about ${horizon} ${horizon === 1 ? "turn" : "turns"}`,
    scenario: (seed) => `operations/${size}/${seed}`,
  };
}

export const OPERATIONS: Protocol = {
  name: "operations",
  version: 1,
  summary: "generated planning problems of a size that follows the results, each won or lost",
  opponent: "a timetable",
  tracks: [
    {
      name: "operation",
      kind: "arena",
      scenario: "operations",
      generated: true,
      sides: ["axis"],
      weight: 1,
      points: OPERATION_POINTS,
    },
  ],
  scale: {
    unit: "size",
    levels: HORIZONS.map(sizeAt),
    games: 24,
    waves: [4],
    start: { level: 6, spread: 5 },
    slope: 1,
    // A search of fixed depth falls off a cliff, where a model may fade over many sizes.
    slopes: [0.35, 0.7, 1.4, 2.8],
    floor: 0.02,
    solvedByCode: true,
    landmarks: [
      // From a run of 96 games.
      { model: "bot/master", mean: 1.7, low: 1.3, high: 1.9 },
      // It is proved to win every operation, which is above the scale.
      { model: "bot/solver", mean: 17, low: 17, high: 17 },
    ],
  },
};
