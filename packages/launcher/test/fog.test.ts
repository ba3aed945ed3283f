import { legalActions } from "@lgeneral-bench/client";
import { expect, test } from "vitest";
import { call, END_TURN, launch, pickAction, picker } from "./support/play.js";
import { REAR_X, theatre } from "./support/theatre.js";

const REMOTES = ["remote", "remote"];
const hexesOf = ({ unit, to, target }) => [unit, to, target].filter(Boolean);
const inFront = (action) => action.unit && hexesOf(action).every(([x]) => x < REAR_X);
const inRear = (action) =>
  action.type !== "end_turn" && hexesOf(action).every(([x]) => x >= REAR_X);

/** Makes one call as red in both games, and requires the same bytes. */
async function callBoth(games, path, body?) {
  const [a, b] = await Promise.all(games.map((game) => call(game, "red", path, body)));
  expect(b, `${path} ${JSON.stringify(body)}`).toEqual(a);
  return a.json;
}

async function compareViews(games, since) {
  await callBoth(games, "/healthz");
  await callBoth(games, `/state?since=${since}`);
  const [a, b] = await Promise.all(games.map((game) => call(game, null, "/healthz")));
  expect(b).toEqual(a);
  expect(a.json.state_version).toBeNull();
  return callBoth(games, "/state");
}

/** The theatre with other units in blue's rear, earlier in the roster, and other means for blue. */
function withOtherRear(pick) {
  const base = theatre();
  const rear = [
    [18, 3],
    [20, 6],
    [21, 7],
  ].map((at) => ({
    ...base.units[0],
    nation: "blue",
    type: pick(["tank", "gun", "fighter"]),
    at,
  }));
  const [red, blue] = base.sides;
  const sides = [red, { ...blue, prestige: [400, 0, 300], unit_limit: 0 }];
  return { ...base, sides, units: [...rear, ...base.units] };
}

test.for([1, 2, 3])(
  "whatever happens in blue's rear, red gets the same bytes (seed %i)",
  async (seed) => {
    const pick = picker(seed);
    const scenarios = [theatre(), withOtherRear(pick)];
    const games = await Promise.all(
      scenarios.map((scenario) => launch({ scenario, seed, controls: REMOTES })),
    );
    await callBoth(games, "/scenario");
    let state = await compareViews(games, 0);
    let fights = 0;
    while (state.turn < state.turns) {
      if (state.to_move === "red") {
        await callBoth(games, "/action", {
          type: "attack",
          unit: state.units[0].at,
          target: [20, 6],
        });
        const reply = await callBoth(games, "/action", pickAction(pick, legalActions(state)));
        fights += reply.events.filter(({ type }) => type === "fight").length;
      } else {
        const [first, second] = games.map((game) => game.client("blue"));
        const unseen = legalActions(await second.state()).filter(inRear);
        // The transports are a pool that blue's front draws on too.
        const onFoot = unseen.filter(
          ({ type, to_layer }) => type !== "embark_air" && to_layer !== "air",
        );
        if (onFoot.length > 0)
          expect((await second.act(pickAction(pick, onFoot))).error).toBeUndefined();
        const action = pickAction(pick, [
          ...legalActions(await first.state()).filter(inFront),
          END_TURN,
        ]);
        for (const blue of [first, second]) expect((await blue.act(action)).error).toBeUndefined();
      }
      state = await compareViews(games, state.state_version);
    }
    await compareViews(games, 0);
    expect(fights).toBeGreaterThan(0);
  },
);

test.for([1, 2, 3])(
  "units just out of sight, and the seed, show in no list or refusal (seed %i)",
  async (seed) => {
    const pick = picker(seed);
    const base = { ...theatre(), options: { ...theatre().options, deployment_turn: false } };
    const near = { ...base.units[0], nation: "blue", at: [5, 5] };
    const scenario = { ...base, units: [...base.units, near] };
    const first = await launch({ scenario, seed, controls: REMOTES });
    const { seen, units } = await first.client("red").state();
    const hidden = [6, 7, 8]
      .flatMap((x) => [3, 4, 5, 6, 7, 8].map((y) => [x, y]))
      .filter(([x, y]) => seen[y][x] === "0");
    const lurkers = hidden.map((at) => ({ ...near, at, type: pick(["gun", "tank", "fighter"]) }));
    const second = await launch({
      scenario: { ...scenario, units: [...lurkers, ...scenario.units] },
      seed: seed + 100,
      controls: REMOTES,
    });
    expect(hidden.length).toBeGreaterThan(5);
    const games = [first, second];
    expect((await compareViews(games, 0)).units.flatMap(({ attacks }) => attacks)).not.toEqual([]);
    for (const hex of hidden) {
      const { at: unit, layer } = pick(units);
      for (const action of [
        { type: "attack", unit, layer, target: hex },
        { type: "merge", unit, target: hex },
        { type: "supply", unit: hex },
        { type: "move", unit: hex, to: unit },
      ]) {
        expect((await callBoth(games, "/action", action)).error).toBeDefined();
      }
    }
  },
);
