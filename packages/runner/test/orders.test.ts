import { cpSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Agent } from "@lgeneral-bench/harness";
import { countRefused } from "@lgeneral-bench/scorer/internal";
import { expect, test } from "vitest";
import { gamePaths, readRecord, readResults } from "../src/folder/index.js";
import { runSuite } from "../src/index.js";
import { readOrderRows, readSkills } from "../src/orders/index.js";
import { scratch } from "./support.js";

const FIXTURE = fileURLToPath(new URL("fixtures/format-1", import.meta.url));

/** Gives each turn's first good order and then a bad one, and notes the odds that it was shown. */
async function playClumsily() {
  const dir = scratch();
  const shown: number[][] = [];
  const agent = {
    async playTurn(turn) {
      for (const { at } of turn.state.units) {
        const unit = turn.state.units.find((each) => String(each.at) === String(at));
        const [attack] = unit?.attacks ?? [];
        const to = unit?.moves.at(-1);
        if (attack)
          shown.push([attack.expected_kills, attack.expected_loss, attack.kill_chance ?? 0]);
        const good = attack
          ? { type: "attack", unit: at, target: attack.target }
          : to && { type: "move", unit: at, to };
        if (good && !turn.over)
          await turn.call("act", { actions: [good, { type: "move", unit: [0, 0], to: [1, 1] }] });
      }
      if (turn.number === 1) await turn.call("act", { actions: "advance" });
      if (!turn.over) await turn.call("end_turn");
    },
  } satisfies Agent;
  const suite = {
    models: [],
    scenarios: [{ scenario: "Benchmark", side: "axis", seeds: 1, turn_limit: 6 }],
  };
  const { results } = await runSuite({
    dir,
    suite,
    servers: [],
    agents: [{ model: "agent/clumsy", createAgent: () => agent }],
  });
  return { dir, results, shown };
}

test("rows have the odds that the agent was shown, the losses and each refused order", async () => {
  const { dir, results, shown } = await playClumsily();
  const rows = await readOrderRows(dir, results);
  const attacks = rows.filter(({ type, accepted }) => type === "attack" && accepted);
  expect(shown.length).toBeGreaterThan(0);
  expect(attacks.map((row) => [row.expected_kills, row.expected_loss, row.kill_chance])).toEqual(
    shown,
  );
  for (const { kills, target_strength } of attacks)
    expect(kills).toBeLessThanOrEqual(Number(target_strength));

  const refused = rows.filter(({ accepted }) => !accepted);
  expect(refused).toHaveLength(countRefused(results[0].metrics));
  expect(
    new Set(refused.map((row) => `${row.type} ${row.unit_x} ${row.to_x} ${row.refusal}`)),
  ).toEqual(new Set(["move 0 1 off_map", "null null null bad_arguments"]));
  expect(rows.slice(0, 3).map(({ step, accepted }) => [step, accepted])).toEqual([
    [0, true],
    [1, false],
    [1, true],
  ]);
});

test("the first release's games give a row for each of the entry's orders", async () => {
  const games = readResults(FIXTURE);
  const rows = await readOrderRows(FIXTURE, games, { warn: expect.fail });
  for (const game of games) {
    const own = readRecord(FIXTURE, game)?.steps.filter(({ side }) => side === game.side);
    const accepted = rows.filter(({ id, accepted }) => id === game.id && accepted);
    expect(accepted.map(({ type }) => type)).toEqual(own?.map(({ action }) => action.type));
  }
});

test("a game with a missing or damaged record is named and left out", async () => {
  const dir = scratch();
  cpSync(FIXTURE, dir, { recursive: true });
  const games = readResults(dir).filter(({ record }) => !record);
  const [missing, damaged, ...sound] = games;
  rmSync(gamePaths(dir, missing).record);
  writeFileSync(gamePaths(dir, damaged).record, "{}\n");
  const warnings: string[] = [];
  const rows = await readOrderRows(dir, games, { warn: (message) => warnings.push(message) });
  expect(new Set(rows.map(({ id }) => id))).toEqual(new Set(sound.map(({ id }) => id)));
  expect(warnings.join()).toContain(missing.id);
  expect(warnings.join()).toContain(damaged.id);
});

test("a profile counts the same refusals without a transcript, and then has no example of them", async () => {
  const { dir, results } = await playClumsily();
  const wrongHexes = async () => (await readSkills(dir, results))[0].skills[0];
  const full = await wrongHexes();
  expect(full.checks[0].mistakes).toBe(results[0].metrics.refused.off_map);
  expect(full.examples[0]).toMatchObject({ game: results[0].id, replay: "#step=1&view=axis" });
  rmSync(gamePaths(dir, results[0]).transcript);
  const bare = await wrongHexes();
  expect(bare.checks).toEqual(full.checks);
  expect(bare.examples.map(({ text }) => text).join()).not.toContain("refused");
});
