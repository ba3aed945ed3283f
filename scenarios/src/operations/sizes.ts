/** What each size of operation holds. Frozen: a change is a new version of the protocol. */

import type { GROUND } from "./tables.js";

export type Range = readonly [least: number, most: number];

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

/** The kind of country, and its climate. */
export interface Theatre {
  /** What may join two junctions; each is as likely. */
  links: readonly (keyof typeof GROUND)[];
  /** The per cent that are drawn of the links that the junctions could do without. */
  spareLinks: number;
  /** Turns that one weather lasts. */
  spells: Range;
  /** Turns that a report settles, and by how many it comes before them. */
  doubt: number;
  notice: Range;
  /** The tank's, in hexes a turn. */
  speed: number;
}

export interface TourSize {
  objectives: number;
  /** Junctions across and down. */
  grid: readonly [columns: number, rows: number];
  theatre: Theatre;
  /** One is drawn for each operation. */
  help: readonly Help[];
  /** Spells of weather that are one of two, until a report says which. */
  reports: number;
  train: boolean;
  turns: Range;
  /** The least look-ahead that wins, in turns. */
  horizon: Range;
  /** A planner that follows this many promising lines at once must fail. */
  beam: number;
}

const HILLS: Theatre = {
  links: ["road", "pass", "marsh"],
  spareLinks: 80,
  spells: [2, 4],
  doubt: 6,
  notice: [5, 6],
  speed: 2,
};
/** Long spells split a plan into a few stages, which can be reasoned about one by one. */
const SETTLED: Theatre = { ...HILLS, spells: [5, 7] };
/** Most links are shut at any time, and not for long, so the map hardly hints at the best order. */
const CHANGEABLE: Theatre = {
  links: ["road", "road", "pass", "marsh", "clay", "lake", "lake", "dunes", "dunes"],
  spareLinks: 100,
  spells: [2, 4],
  doubt: 6,
  notice: [3, 4],
  speed: 3,
};

const BARGE: Help = { barge: true };
const GUN: Help = { howitzer: true };
const BRIDGE: Help = { engineers: true };
const CONVOY: Help = { ...BARGE, ...GUN };
const BOTH: Help = { ...GUN, ...BRIDGE };
const PURCHASE: Help = { ...BOTH, bought: true };

type Row = [number, TourSize["grid"], Theatre, Help[], number, boolean, Range, Range, number];

/** From size 1. Each help multiplies the positions to be solved, so the largest have the least. */
const ROWS: Row[] = [
  // objectives, grid, theatre, help, reports, train, turns, horizon, beam
  [3, [3, 2], HILLS, [{}], 0, false, [6, 9], [1, 1], 0],
  [3, [3, 3], HILLS, [{}], 0, false, [7, 13], [2, 3], 0],
  [4, [4, 3], HILLS, [BARGE, GUN, BRIDGE], 0, false, [9, 18], [3, 5], 0],
  [5, [4, 3], SETTLED, [CONVOY, GUN, BRIDGE, PURCHASE], 1, false, [13, 23], [5, 8], 1],
  [6, [4, 3], SETTLED, [CONVOY, BOTH, BRIDGE, PURCHASE], 1, false, [15, 26], [7, 10], 4],
  [7, [5, 3], SETTLED, [CONVOY, BOTH, BRIDGE, PURCHASE], 1, true, [17, 32], [7, 12], 1],
  [7, [5, 4], CHANGEABLE, [CONVOY, BRIDGE, PURCHASE], 2, false, [18, 36], [8, 12], 4],
];

export const TOURS: readonly TourSize[] = ROWS.map(
  ([objectives, grid, theatre, help, reports, train, turns, horizon, beam]) => ({
    objectives,
    grid,
    theatre,
    help,
    reports,
    train,
    turns,
    horizon,
    beam,
  }),
);

export interface OffensiveSize {
  grid: TourSize["grid"];
  tanks: number;
  /** Of weather, after the snow. A tank can range over one sector in each. */
  spells: number;
  /** The routes that a search with simple bounds must try, at least. */
  tries: number;
}

/** The sizes after the tours. */
export const OFFENSIVES: readonly OffensiveSize[] = (
  [
    // grid, tanks, spells, tries
    [[5, 4], 1, 6, 0],
    [[5, 5], 2, 7, 3],
    [[6, 6], 2, 8, 6],
    [[7, 6], 2, 9, 12],
    [[8, 6], 2, 10, 25],
    [[8, 7], 2, 11, 50],
    [[9, 8], 3, 12, 200],
    [[10, 8], 3, 13, 500],
    [[10, 8], 3, 14, 1000],
  ] as const
).map(([grid, tanks, spells, tries]) => ({ grid, tanks, spells, tries }));
