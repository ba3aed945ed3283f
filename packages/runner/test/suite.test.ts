import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundledScenario } from "@lgeneral-bench/scenarios";
import { expect, it } from "vitest";
import {
  exportSuite,
  formatSuite,
  listSuites,
  parseSuite,
  readRecord,
  readSuite,
  runSuite,
  saveSuite,
  suiteFromFlags,
} from "../src/index.js";
import { findSuite } from "../src/suite/files.js";
import { suiteJsonSchema } from "../src/suite/schema.js";
import { mockServer, scoredGames, scratch, shortSuite } from "./support.js";

it("the published JSON Schema is fresh (vitest run -u rewrites it)", async () => {
  await expect(`${JSON.stringify(suiteJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(
    "../suite.schema.json",
  );
});

it.each([
  [{ models: [{ model: "m", base_url: "http://example.test" }] }, /base_url/],
  [{ models: [{ model: "m", key_env: "HOME" }] }, /key_env/],
  [{ command: "sh" }, /command/],
  [{ scenarios: [{ protocol: "open", scenario: "Poland" }] }, /exactly one/],
  [{ scenarios: [{ protocol: "open", seeds: 3 }] }, /goes with a scenario/],
  [{ scenarios: [{ protocol: "opne" }] }, /open/],
  [{ scenarios: [{ scenario: "Poland", seeds: 1e9 }] }, /seeds/],
])("refuses %j, with its place", (fields, message) => {
  const parse = () =>
    parseSuite(JSON.stringify({ ...shortSuite(["a/b"]), ...fields }, null, 2), "s.json");
  expect(parse).toThrow(message);
  expect(parse).toThrow(/s\.json:\d+/);
});

it("reads a file as people save it", () => {
  const text =
    '\uFEFF{\r\n"models": [{"model": " a/b "}],\r\n"scenarios": [{"scenario": "Benchmark", "seeds": "1", "turn_limit": "2"}]}\r\n';
  expect(parseSuite(text)).toEqual(parseSuite(JSON.stringify(shortSuite(["a/b"]))));
});

it("takes a keyword in any letter case", () => {
  const text = '{"schedule":"Sequential","scenarios":[{"protocol":" Open ","tracks":["l1"]}]}';
  expect(parseSuite(text)).toMatchObject({
    schedule: "sequential",
    scenarios: [{ protocol: "open", tracks: ["L1"] }],
  });
});

it("plays each enabled model with the opponents, aggression, seeds and limits that it states", async () => {
  const dir = scratch();
  const models = [{ model: "dummy/dummy" }, { server: "nowhere", model: "m", enabled: false }];
  const item = {
    opponents: { allies: { player: "random", aggression: -2 } },
    max_turn_seconds: 60,
  };
  const scenarios = [{ scenario: "Benchmark2", seeds: [7, 3], turn_limit: 3, ...item }];
  const { results } = await runSuite({ dir, suite: { models, scenarios } });
  const common = {
    side: "axis",
    opponent: { model: "bot/random", aggression: -2 },
    limits: { turns: 3, turn_seconds: 60 },
  };
  expect(results).toMatchObject(
    [7, 3].map((seed) => ({ seed, ...common, protocol: null, result: { turn: 3 } })),
  );
  expect(readRecord(dir, results[0]).header.scenario.sides[1].aggression).toBe(-2);
});

it("gives the same games on another machine once exported", async () => {
  const [here, there] = [scratch(), scratch()];
  const ours = await mockServer(
    "box",
    {},
    { models: [{ id: "m", tool_mode: "text", context_length: 30000 }] },
  );
  const theirs = await mockServer("box");
  writeFileSync(
    join(here, "own.json"),
    JSON.stringify({ ...bundledScenario("Benchmark"), name: "Own" }),
  );
  const grounds = [
    { scenario: "own.json" },
    { scenario: "Benchmark3" },
    { fresh: { level: 1, seed: 4 } },
  ];
  const scenarios = grounds.map((ground) => ({ ...ground, side: "axis", turn_limit: 1 }));
  writeFileSync(
    join(here, "suite.json"),
    JSON.stringify({ models: [{ server: "box", model: "m" }], scenarios }),
  );
  const suite = readSuite(join(here, "suite.json"));
  await runSuite({ dir: here, servers: [ours.server], suite });
  const text = formatSuite(await exportSuite(suite, { servers: [ours.server] }));
  rmSync(join(here, "own.json"));
  await runSuite({ dir: there, servers: [theirs.server], suite: parseSuite(text) });
  expect(scoredGames(there)).toEqual(scoredGames(here));
  expect(scoredGames(there)).toHaveLength(3);
  expect(text).not.toMatch(new RegExp(`${here}|127.0.0.1`));

  const changed = parseSuite(text.replace("Benchmark3", "Benchmark2"));
  await expect(
    runSuite({ dir: there, servers: [theirs.server], suite: changed }),
  ).rejects.toMatchObject({ code: "scenario_changed" });
});

it("is kept in a folder by name, and takes other models but no other games", () => {
  const dir = scratch();
  saveSuite(dir, "été 1", shortSuite(["a/b"]));
  expect(listSuites(dir)).toEqual(["été 1"]);
  const suite = findSuite(dir, "été 1");
  expect(suiteFromFlags({ model: ["c/d"] }, suite)).toMatchObject({
    name: "été 1",
    models: [{ model: "c/d" }],
  });
  expect(() => suiteFromFlags({ full: true }, suite)).toThrow(/--full cannot go with a suite/);
  expect(() => saveSuite(dir, "../x", suite)).toThrow(/cannot name/);
  expect(() => findSuite(dir, "ete 1")).toThrow(/été 1/);
});
