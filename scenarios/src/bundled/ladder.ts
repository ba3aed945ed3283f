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
    { type: "infantry", at: [4, 4] },
    { type: "medium-tank", at: [3, 4] },
    { type: "self-propelled-gun", at: [3, 5] },
  ],
};

export const BENCHMARK_2: ArenaLayout = {
  name: "Benchmark2",
  description: "A river with one ford and open ends. Forest shields each town.",
  rows: [
    "#############",
    "#...........#",
    "#.....~.....#",
    "#..f..~..f..#",
    "#.Tf..=..fT.#",
    "#.....~.....#",
    "#.....~.....#",
    "##.#.#.#.#.##",
    "#############",
  ],
  weather: spells(["fair", 14]),
  towns: [[2, 4]],
  units: [
    { type: "infantry", at: [4, 4] },
    { type: "medium-tank", at: [4, 3] },
    { type: "self-propelled-gun", at: [4, 5] },
  ],
};

export const BENCHMARK_3: ArenaLayout = {
  name: "Benchmark3",
  description: "A river and forests in changing weather, with six units and two towns a side.",
  rows: [
    "#################",
    "#...............#",
    "#....f..~..f....#",
    "#.T.....=.....T.#",
    "#.....f.~.......#",
    "#.......~.......#",
    "#.......~.f.....#",
    "#.T..f..=..f..T.#",
    "#.......~.......#",
    "##.#.#.#.#.#.#.##",
    "#################",
  ],
  weather: spells(["fair", 4], ["rain", 2], ["fair", 3], ["frost", 3], ["fair", 4]),
  towns: [
    [2, 3],
    [2, 7],
  ],
  units: [
    { type: "infantry", at: [5, 4] },
    { type: "medium-tank", at: [4, 5] },
    { type: "light-tank", at: [4, 7] },
    { type: "self-propelled-gun", at: [3, 5] },
  ],
};
