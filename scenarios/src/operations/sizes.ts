/** What each size of operation holds. Frozen: a change is a new version of the protocol. */

type Range = readonly [least: number, most: number];

/** The tank's help. */
export interface Help {
  /** A lift on the river. */
  barge?: true;
  /** For one roadblock. */
  howitzer?: true;
  /** For fords. */
  engineers?: true;
  /** The howitzer and the engineers are not given, and one of them can be bought. */
  bought?: true;
}

export interface Size {
  objectives: number;
  /** Junctions across and down. */
  grid: readonly [columns: number, rows: number];
  /** One is drawn for each operation. */
  help: readonly Help[];
  /** Spells of weather that are one of two, until a report says which. */
  reports: number;
  train: boolean;
  turns: Range;
  /** The least look-ahead that wins, in turns. */
  horizon: Range;
}

const size = (
  objectives: number,
  grid: Size["grid"],
  help: Help[],
  reports: number,
  train: boolean,
  turns: Range,
  horizon: Range,
): Size => ({ objectives, grid, help, reports, train, turns, horizon });

const BARGE: Help = { barge: true };
const GUN: Help = { howitzer: true };
const BRIDGE: Help = { engineers: true };
const CONVOY: Help = { ...BARGE, ...GUN };
const BOTH: Help = { ...GUN, ...BRIDGE };
const PURCHASE: Help = { ...BOTH, bought: true };

/** From size 1. Each help multiplies the positions to be solved, so the largest have the least. */
export const SIZES: readonly Size[] = [
  size(3, [3, 2], [{}], 0, false, [6, 9], [1, 1]),
  size(3, [3, 3], [{}], 0, false, [7, 13], [2, 3]),
  size(4, [4, 3], [BARGE, GUN, BRIDGE], 0, false, [9, 16], [3, 4]),
  size(5, [4, 3], [BARGE, GUN, BRIDGE], 0, false, [11, 19], [4, 6]),
  size(5, [4, 3], [CONVOY, GUN, BRIDGE, PURCHASE], 1, false, [13, 22], [5, 8]),
  size(6, [4, 3], [CONVOY, BOTH, BRIDGE, PURCHASE], 1, false, [15, 25], [7, 10]),
  size(7, [5, 3], [CONVOY, BOTH, BRIDGE, PURCHASE], 1, true, [18, 28], [8, 12]),
  size(8, [5, 3], [CONVOY, BRIDGE, PURCHASE], 2, true, [20, 31], [10, 16]),
  size(9, [5, 4], [CONVOY, GUN], 2, true, [23, 35], [10, 20]),
  size(10, [5, 4], [CONVOY, GUN], 2, true, [26, 38], [12, 20]),
  size(11, [6, 4], [BARGE], 3, true, [30, 44], [16, 24]),
  size(12, [6, 5], [BARGE], 3, true, [34, 50], [16, 48]),
];
