import { buildBoard } from "@lgeneral-bench/scorer";
import { plainEntry } from "@lgeneral-bench/scorer/internal";
import { madeUpGame, madeUpLadder } from "@lgeneral-bench/scorer/testing";
import { expect, test } from "vitest";
import { checkThreshold, owedByLatestRun } from "./threshold.js";

function run(thinking, state) {
  const entry = { ...plainEntry("pi"), thinking, display_name: `Ace ${thinking}` };
  return { games: [{ model: "local/m", entry, protocol: "open", state }] };
}

test.each(["local/m", "local/m:high", "Ace high"])(
  "as %s, an earlier score does not pass an entry whose latest run owes games",
  (name) => {
    const [failed, scored] = [run("high", "failed"), run("high", "scored")];
    expect(owedByLatestRun([failed, scored], name)).toEqual({
      verdict: "owed",
      message: `The latest run of ${name} still owes 1 game.`,
    });
    expect(owedByLatestRun([scored, failed], name)).toBeUndefined();
  },
);

test("what another entry of the same model owes does not count", () => {
  const runs = [run("low", "failed"), run("high", "scored")];
  expect(owedByLatestRun(runs, "local/m:high")).toBeUndefined();
});

test("a least score above 1 is a level, which only a protocol with levels can reach", () => {
  const climb = Array.from({ length: 40 }, (_, at) =>
    madeUpGame({
      ...{ protocol: "rated", track: "battle", level: 9, seed: 1 + (at >> 1) },
      ...{ side: at % 2 ? "allies" : "axis", points: at % 2 ? 0.8 : 0.2 },
    }),
  );
  const check = (games, minScore) =>
    checkThreshold(buildBoard(games), { model: "made-up/model", minScore });
  const both = [...madeUpLadder({}), ...climb];
  expect(check(both, 8.5).message).toBe(
    "made-up/model reaches level 9.00 in protocol rated, at least 8.5.",
  );
  expect([check(both, 9.5).verdict, check(climb.slice(2), 2).verdict]).toEqual(["below", "owed"]);
  expect(() => check(madeUpLadder({}), 55)).toThrow(/from 0 to 1, such as 0.55, and not 55/);
});

test("an agent is held to the score of the version that ran last", () => {
  const player = (agent_hash) => ({
    model: "me/agent",
    entry: { ...plainEntry("command"), agent_hash },
  });
  const ladder = (hash, points) =>
    madeUpLadder({}).map((game) => ({ ...game, ...player(hash), id: `${game.id}${hash}`, points }));
  const board = buildBoard([...ladder("good", 1), ...ladder("bad", 0)]);
  const verdictAfter = (...hashes) => {
    const runs = hashes
      .reverse()
      .map((hash) => ({ games: [{ ...player(hash), protocol: "open", state: "scored" }] }));

    return checkThreshold(board, { model: "me/agent", minScore: 0.5, runs }).verdict;
  };
  expect([
    verdictAfter("good", "bad"),
    verdictAfter("bad", "good"),
    verdictAfter("good", "new"),
  ]).toEqual(["below", "passed", "owed"]);
});
