import { expect, test } from "vitest";
import { finderOf, wavesOf } from "./climb.js";
import { compareGames, PROTOCOLS } from "./index.js";
import { forecaster } from "./power.js";
import { expectedScore } from "./scale.js";
import { MADE_UP_PLAYERS, madeUpGame, madeUpLadder, seededRandom } from "./testing/index.js";
import { drawPoints, truePoints } from "./testing/players.js";

const TRIALS = 400;
const { open, operations } = PROTOCOLS;

function stepFor(forecast, gap, power) {
  let step = 1;
  while (forecast(step).power(gap) < power) step++;
  return forecast(step);
}

function shareFound(trial) {
  return (
    Array.from({ length: TRIALS }, trial).filter(({ leader }) => leader === "a").length / TRIALS
  );
}

test.each([
  ["strong", "average", 0.5],
  ["strong", "average", 0.8],
  ["average", "weak", 0.8],
  ["strong", "all or nothing", 0.8],
])("on a ladder, %s against %s is found as often as promised, at %d", (first, second, power) => {
  const random = seededRandom(7);
  const players = [MADE_UP_PLAYERS[first], MADE_UP_PLAYERS[second]];
  const play = (seeds) =>
    players.map((player) =>
      madeUpLadder(({ track }) => {
        const points = drawPoints(player, track, 0, random);
        return { points, luck_adjusted_points: points };
      }, seeds),
    );
  const lead = (track) =>
    track.weight * (truePoints(players[0], track) - truePoints(players[1], track));
  const gap = open.tracks.map(lead).reduce((a, b) => a + b) / 9;
  const planned = stepFor(forecaster(open, play({ arena: 40, poland: 40 })), gap, power);
  const found = shareFound(() => compareGames(...play(planned.seeds), open));
  expect(Math.abs(found - planned.power(gap))).toBeLessThan(0.1);
});

test.each([
  [8, 4.5],
  [7, 4.5],
])("on a scale, size %d against %d is found as often as promised, with no past games", (a, b) => {
  const random = seededRandom(3);
  const planned = stepFor(forecaster(operations, [[], []]), a - b, 0.8);
  const climb = (place) => {
    const games = [];
    while (games.length < planned.games) {
      const waves = wavesOf(operations, 1, planned.games, finderOf(games));
      const { seeds, levels } = waves.findLast((wave) => wave.levels);
      for (const [at, level] of levels.entries()) {
        const points = Number(random() < expectedScore(operations.scale, place - level));
        games.push(madeUpGame({ seed: seeds[at], level, points }));
      }
    }
    return games;
  };
  const found = shareFound(() => compareGames(climb(a), climb(b), operations));
  expect(Math.abs(found - planned.power(a - b))).toBeLessThan(0.1);
});

test("more entries need more games, as their pairs share the 5%", () => {
  const games = (entries) => stepFor(forecaster(open, Array(entries).fill([])), 0.1, 0.8).games;
  expect(games(4)).toBeGreaterThan(1.3 * games(2));
});
