/**
 * Poland, September 1939, from the Oder to the Vistula at about 30 km a hex. The forces are
 * invented for the game. A change here changes the protocol: calibrate again after it.
 */
import type { Hex } from "../hex.js";
import type { Blueprint, UnitBlueprint } from "./assemble.js";
import { spells } from "./assemble.js";

const ROWS = [
  "##################",
  "#..hhf..T~...f...#",
  "#...ffff.~..f.Tff#",
  "#.....f..~....-ff#",
  "#ffT---T~T.f.T-..#",
  "#~f~...f~~....-.f#",
  "#.~.~=.-f.~~~~--.#",
  "#---T~-~---T.~~=.#",
  "#.....~.~~.~=-fT~#",
  "#.f.f..T.=.T---A~#",
  "#~...f-.-~-.-f..~#",
  "#.~~.--..~f-T...~#",
  "#..~TA..f.~-..ff~#",
  "#hh.~~.T--Th..hh~#",
  "#hhh..~~f..hh.h.h#",
  "##################",
];

interface Place {
  name: string;
  at: Hex;
  nation?: "germany" | "poland";
  objective?: boolean;
}

const PLACES: Place[] = [
  { name: "Warsaw", at: [15, 8], nation: "poland", objective: true },
  { name: "Łódź", at: [11, 9], nation: "poland", objective: true },
  { name: "Poznań", at: [4, 7], nation: "poland", objective: true },
  { name: "Kalisz", at: [7, 9], nation: "poland" },
  { name: "Kutno", at: [11, 7], nation: "poland" },
  { name: "Piotrków", at: [12, 11], nation: "poland" },
  { name: "Częstochowa", at: [10, 13], nation: "poland" },
  { name: "Bydgoszcz", at: [7, 4], nation: "poland" },
  { name: "Toruń", at: [9, 4], nation: "poland" },
  { name: "Mława", at: [13, 4], nation: "poland" },
  { name: "Okęcie", at: [15, 9], nation: "poland" },
  { name: "Breslau", at: [4, 12], nation: "germany" },
  { name: "Oels", at: [5, 12], nation: "germany" },
  { name: "Oppeln", at: [7, 13], nation: "germany" },
  { name: "Schneidemühl", at: [3, 4], nation: "germany" },
  // Without an enemy objective to face, a defending `cpu` would never deploy what it buys.
  { name: "Allenstein", at: [14, 2], nation: "germany", objective: true },
  { name: "Danzig", at: [8, 1] },
  { name: "Vistula", at: [11, 6] },
  { name: "Warta", at: [7, 7] },
  { name: "Bzura", at: [13, 7] },
  { name: "Oder", at: [2, 11] },
];

type Force = Omit<UnitBlueprint, "nation">[];

const GERMANS: Force = [
  { type: "infantry", at: [14, 2], entrenchment: 4 },
  { type: "infantry", at: [14, 1] },
  { type: "infantry", at: [2, 7] },
  { type: "light-tank", at: [2, 8], level: 1 },
  { type: "infantry", at: [5, 11] },
  { type: "infantry", at: [6, 12] },
  { type: "medium-tank", at: [7, 12], level: 1 },
  { type: "medium-tank", at: [8, 13], level: 1 },
  { type: "armored-car", at: [5, 10], level: 1 },
  { type: "howitzer", at: [4, 12], transport: "lorry", level: 1 },
  { type: "dive-bomber", at: [5, 12], level: 1 },
  { type: "fighter", at: [5, 13], level: 1 },
];

const POLES: Force = [
  { type: "infantry", at: [4, 7], entrenchment: 4 },
  { type: "infantry", at: [11, 9], entrenchment: 4, level: 1 },
  { type: "infantry", at: [15, 8], entrenchment: 4, level: 1 },
  { type: "infantry", at: [7, 9], entrenchment: 2 },
  { type: "reservists", at: [13, 4], entrenchment: 4 },
  { type: "cavalry", at: [7, 6] },
  { type: "anti-tank-gun", at: [12, 11] },
  { type: "light-tank", at: [11, 7] },
  { type: "howitzer", at: [14, 8] },
  { type: "anti-air-gun", at: [14, 9] },
];

const WEATHER = spells(["fair", 3], ["rain", 2], ["fair", 9]);
const TURNS_FOR_A_MAJOR_VICTORY = 10;
const ALL_OBJECTIVES = { test: "control_all_hexes", side: "axis" } as const;

export const POLAND: Blueprint = {
  name: "Poland",
  description:
    "September 1939. The Axis must hold every objective at once, and in time; the Allies must prevent it.",
  rows: ROWS,
  names: PLACES.map(({ name, at }) => ({ name, at })),
  weather: WEATHER,
  nations: [
    { id: "germany", name: "Germany" },
    { id: "poland", name: "Poland" },
  ],
  sides: [
    {
      id: "axis",
      name: "Axis",
      nations: ["germany"],
      aggression: 1,
      unit_limit: 12,
    },
    {
      id: "allies",
      name: "Allies",
      nations: ["poland"],
      aggression: -1,
      unit_limit: 12,
      prestige: WEATHER.map((_, turn) => (turn === 0 ? 120 : 20)),
    },
  ],
  flags: PLACES.flatMap(({ at, nation, objective }) => (nation ? [{ at, nation, objective }] : [])),
  units: [
    ...GERMANS.map((unit) => ({ ...unit, nation: "germany" })),
    ...POLES.map((unit) => ({ ...unit, nation: "poland" })),
  ],
  onSale: {
    infantry: "germany",
    "medium-tank": "germany",
    reservists: "poland",
    cavalry: "poland",
    "anti-tank-gun": "poland",
  },
  victory: {
    check: "every_turn",
    conditions: [
      {
        label: "major",
        message: "Axis major victory",
        winner: "axis",
        all: [
          ALL_OBJECTIVES,
          { test: "turns_left", count: WEATHER.length - TURNS_FOR_A_MAJOR_VICTORY },
        ],
      },
      { label: "minor", message: "Axis minor victory", winner: "axis", all: [ALL_OBJECTIVES] },
    ],
    otherwise: { label: "defeat", message: "Axis defeat", winner: "allies" },
  },
};
