/** Game data as a user meets it: by name, through the command. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { simulate } from "@lgeneral-bench/launcher";
import { listScenarios, loadScenario } from "@lgeneral-bench/scenarios/node";
import { expect, test } from "vitest";
import { folderWith, needs, SYSTEM_DATA } from "../../scenarios/test/extras.js";
import { inventedOriginal } from "../../scenarios/test/invented-original.js";
import { newUser } from "./support/model-user.js";

test("all 22 free scenarios play to their end under cpu, whatever unit types are left out", async (context) => {
  needs(context, `${SYSTEM_DATA}/scenarios/kukgen`, "lgeneral-data");
  const { scenarios } = await listScenarios();
  const names = scenarios.map(({ name }) => name).filter((name) => name.startsWith("kukgen/"));
  expect(names).toHaveLength(22);
  for (const name of names) {
    const [pruned, whole] = await Promise.all(
      [false, true].map(async (allUnitTypes) => {
        const scenario = await loadScenario(name, { allUnitTypes });
        const { results } = await simulate({ scenario, controls: ["cpu", "cpu"], games: 1 });
        // The hash numbers unit types by their place in the list.
        return { ...results[0], hash: undefined };
      }),
    );
    expect(pruned.winner, name).not.toBeNull();
    expect(pruned.orders, name).toBeGreaterThan(50);
    expect(pruned, name).toEqual(whole);
  }
}, 180_000);

test("pg/Poland says how to get it, and plays once it is imported", async (context) => {
  needs(context, "/usr/games/lgc-pg", "lgc-pg");
  const { cli } = newUser();
  const before = await cli("sim", "pg/Poland");
  expect([before.exitCode, before.stderr]).toEqual([1, expect.stringContaining("data import")]);

  const imported = await cli("data", "import", folderWith(inventedOriginal("DAT")));
  expect(imported.stdout).toContain("Imported 38 scenarios");
  expect((await cli("data", "list")).stdout).toMatch(/^pg\/Poland +70x70 +10 /m);
  const after = await cli("sim", "pg/Poland", "--games", "2", "--json");
  expect(JSON.parse(after.stdout).games).toBe(2);

  const dir = folderWith();
  const game = ["--protocol", "pg", "--track", "poland-attack", "--model", "dummy/dummy"];
  const run = await cli("run", ...game, "--dir", dir);
  expect(run.exitCode, run.stderr).toBe(0);
  expect(JSON.parse(readFileSync(join(dir, "results.jsonl"), "utf8"))).toMatchObject({
    protocol: "pg",
    scenario: "pg/Poland",
    status: "finished",
    // The invented map has no objective to take, so the last turn gives a minor victory.
    points: 0.8,
  });
}, 180_000);

test("a scenario printed as JSON plays the same games", async () => {
  const { cli } = newUser();
  const path = join(folderWith(), "mine.json");
  writeFileSync(path, (await cli("data", "show", "poland")).stdout);
  const play = async (name) =>
    JSON.parse((await cli("sim", name, "--games", "3", "--json")).stdout).results;
  expect(await play(path)).toEqual(await play("Poland"));
});
