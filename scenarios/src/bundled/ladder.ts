/** The three arenas of the ladder. A change here changes the protocol: calibrate again after it. */
import type { ArenaLayout } from "./arena.js";
import { spells } from "./assemble.js";

export const BENCHMARK: ArenaLayout = {
  name: "Benchmark",
  description: "An open plain, with four units and a town a side.",
  rows: [
    "#############",
    "#...........#",
    "#...........#",
    "#...........#",
    "#.T.......T.#",
    "#...........#",
    "#...........#",
    "##.#.#.#.#.##",
    "#############",
  ],
  weather: spells(["fair", 12]),
  towns: [[2, 4]],
  units: [
    { type: "infantry", at: [2, 6] },
    { type: "medium-tank", at: [3, 5] },
    { type: "self-propelled-gun", at: [3, 3] },
  ],
};

export const BENCHMARK_2: ArenaLayout = {
  name: "Benchmark2",
  description: "A river with one ford and open ends. Forest shields each town.",
  rows: [
    "#############",
    "#........f..#",
    "#.....~..fT.#",
    "#.....~..f..#",
    "#..f..=.....#",
    "#..f..~.....#",
    "#.Tf..~.....#",
    "##.#.#.#.#.##",
    "#############",
  ],
  weather: spells(["fair", 14]),
  towns: [[2, 6]],
  units: [
    { type: "infantry", at: [2, 4] },
    { type: "medium-tank", at: [1, 6] },
    { type: "self-propelled-gun", at: [1, 4] },
  ],
};

export const BENCHMARK_3: ArenaLayout = {
  name: "Benchmark3",
  description: "A river and forests in changing weather, with six units and two towns a side.",
  rows: [
    "#################",
    "#...............#",
    "#.......~.......#",
    "#..T...f=...T...#",
    "#h....f.~..f....#",
    "#.h..f..~.....hh#",
    "#.......~ff..T..#",
    "#...T...=.......#",
    "#.......~.......#",
    "##.#.#.#.#.#.#.##",
    "#################",
  ],
  weather: spells(["fair", 4], ["rain", 2], ["fair", 3], ["frost", 3], ["fair", 4]),
  towns: [
    [3, 3],
    [4, 7],
  ],
  units: [
    { type: "infantry", at: [5, 6] },
    { type: "medium-tank", at: [2, 8] },
    { type: "light-tank", at: [4, 5] },
    { type: "self-propelled-gun", at: [4, 1] },
  ],
};
