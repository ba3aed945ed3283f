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

/** From size 1. Engineers multiply the positions most, so the largest sizes do without them. */
export const SIZES: readonly Size[] = [
  size(3, [3, 2], [{}], 0, false, [6, 8], [1, 1]),
  size(3, [3, 3], [{}], 0, false, [7, 12], [2, 3]),
  size(4, [4, 3], [BARGE, GUN, BRIDGE], 0, false, [8, 14], [3, 4]),
  size(4, [4, 3], [BARGE, GUN, BRIDGE], 0, false, [10, 16], [4, 6]),
  size(5, [4, 3], [BARGE, GUN, BRIDGE, PURCHASE], 1, false, [12, 19], [4, 8]),
  size(5, [4, 3], [GUN, BRIDGE, PURCHASE, BOTH], 1, false, [14, 21], [6, 10]),
  size(6, [5, 3], [CONVOY, BRIDGE, PURCHASE, BOTH], 1, true, [15, 23], [8, 12]),
  size(7, [5, 3], [CONVOY, BRIDGE, PURCHASE], 1, true, [17, 25], [10, 16]),
  size(8, [5, 3], [CONVOY, GUN, PURCHASE], 1, true, [18, 27], [12, 16]),
  size(8, [5, 4], [CONVOY, GUN], 2, true, [20, 28], [12, 20]),
  size(9, [5, 4], [CONVOY, GUN], 2, true, [22, 30], [16, 20]),
  size(10, [5, 4], [CONVOY], 2, true, [24, 32], [16, 32]),
];
