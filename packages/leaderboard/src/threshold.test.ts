import { plainEntry } from "@lgeneral-bench/scorer";
import { expect, test } from "vitest";
import { owedByLatestRun } from "./threshold.js";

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
