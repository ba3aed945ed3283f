import { expect, test } from "vitest";
import { END_TURN, launch } from "./support/play.js";
import { theatre } from "./support/theatre.js";

async function redAgainst(red, blue) {
  const base = theatre();
  const place = (nation) => (unit) => ({ ...base.units[0], nation, ...unit });
  const units = [...red.map(place("red")), ...blue.map(place("blue"))];
  const scenario = { ...base, units, options: { ...base.options, deployment_turn: false } };
  return (await launch({ scenario, controls: ["remote", "remote"] })).client("red");
}

const move = (unit, to) => ({ type: "move", unit, to });

test("a list stops at its first refusal, and what came before stands", async () => {
  const client = await redAgainst([{ at: [4, 4] }], [{ at: [19, 5] }]);
  const { data } = await client.act([move([4, 4], [5, 4]), move([5, 4], [5, 5]), END_TURN]);
  expect(data).toMatchObject({ done: 1, state_version: 1, to_move: "red" });
  expect(data.stopped).toMatchObject({
    index: 1,
    reason: "refused",
    error: { code: "already_acted" },
  });
});

test("a list stops when a hidden zone of control halts a unit", async () => {
  const client = await redAgainst([{ type: "tank", at: [5, 8] }], [{ at: [9, 6] }]);
  const { data } = await client.act([move([5, 8], [10, 7]), END_TURN]);
  expect(data).toMatchObject({ done: 1, stopped: { index: 0, reason: "halted" }, to_move: "red" });
  expect(data.events[0]).toMatchObject({ type: "move", unit: { at: [5, 8] }, halted: true });
});

test("a list stops at an ambush", async () => {
  const client = await redAgainst([{ type: "tank", at: [8, 4] }], [{ at: [10, 4] }]);
  const { data } = await client.act([move([8, 4], [10, 4]), END_TURN]);
  expect(data).toMatchObject({ done: 1, stopped: { index: 0, reason: "ambushed" } });
  expect(data.events[1]).toMatchObject({ type: "fight", kind: "ambush" });
});

test("an attack on a target that the same list removed is skipped, and only there", async () => {
  const tanks = [
    [9, 3],
    [8, 4],
    [10, 4],
    [9, 5],
  ].map((at) => ({ type: "tank", level: 5, at }));
  const client = await redAgainst(tanks, [{ at: [9, 4], strength: 1 }, { at: [19, 5] }]);
  const attacks = tanks.map(({ at }) => ({ type: "attack", unit: at, target: [9, 4] }));
  const { data } = await client.act([...attacks.slice(0, 3), move([8, 4], [8, 5])]);
  expect(data).toMatchObject({ done: 4, skipped: [1, 2], stopped: null, state_version: 2 });
  expect((await client.act(attacks[3])).error.code).toBe("no_target");
});
