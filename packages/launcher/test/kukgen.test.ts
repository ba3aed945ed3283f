import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { applyUpdate, legalActions } from "@lgeneral-bench/client";
import { loadScenario } from "@lgeneral-bench/scenarios/node";
import { beforeEach, expect, test } from "vitest";
import { BUNDLED_POSITIONS, checkPosition, findPositions } from "../conformance/positions.js";
import { assertFits } from "./support/contract.js";
import { kukgen, needKukgen } from "./support/extras.js";
import { END_TURN, launch, pickAction, picker, scratchFile } from "./support/play.js";

beforeEach(needKukgen);

test("the API offers what LGeneral does in the five positions", async () => {
  const paths = await findPositions(BUNDLED_POSITIONS);
  expect(paths).toHaveLength(5);
  for (const path of paths) expect((await checkPosition(path)).differences, path).toEqual([]);
});

test("a position that differs is found out", async () => {
  const copy = scratchFile("position");
  const expected = JSON.parse(readFileSync(`${BUNDLED_POSITIONS}/sample1.expected.json`, "utf8"));
  expected.units[0].supply++;
  cpSync(`${BUNDLED_POSITIONS}/sample1`, copy);
  writeFileSync(`${copy}.expected.json`, JSON.stringify(expected));
  expect((await checkPosition(copy)).differences).toEqual([expect.stringContaining("supply")]);
});

test("all 22 scenarios are there", () => {
  expect(kukgen).toHaveLength(22);
});

test.for(kukgen)("%s plays to its end over HTTP", async (name) => {
  const scenario = await loadScenario(name);
  const remote = kukgen.indexOf(name) % scenario.sides.length;
  const controls = scenario.sides.map((_, index) => (index === remote ? "remote" : "cpu"));
  const client = (await launch({ scenario, controls })).client(scenario.sides[remote].id);
  const pick = picker(1);
  assertFits("PublicScenario", await client.scenario());
  let state = await client.state();
  assertFits("State", state);
  for (let orders = 1; !state.result; orders++) {
    const { data, error } = await client.act(
      orders % 3 ? pickAction(pick, legalActions(state)) : END_TURN,
    );
    expect(error).toBeUndefined();
    state = applyUpdate(state, data);
  }
  expect(state).toEqual(await client.state());
});
