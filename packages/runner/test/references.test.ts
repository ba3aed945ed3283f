import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundledScenario } from "@lgeneral-bench/scenarios";
import { buildBoard } from "@lgeneral-bench/scorer";
import { REFERENCE_MODELS } from "@lgeneral-bench/scorer/internal";
import { expect, it } from "vitest";
import { runSuite } from "../src/index.js";
import { scratch } from "./support.js";

it("plays the reference players beside a model in protocol pg, which ships no rows of theirs", async () => {
  // The bundled Poland stands in for the one that is not free.
  const data = scratch();
  mkdirSync(join(data, "scenarios", "pg"), { recursive: true });
  writeFileSync(join(data, "scenarios", "pg", "Poland"), JSON.stringify(bundledScenario("Poland")));
  const passer = { playTurn: async (turn) => void (await turn.call("end_turn", {})) };
  const { results } = await runSuite({
    ...{ dir: scratch(), data, servers: [] },
    agents: [{ model: "mine/passer", createAgent: () => passer }],
    suite: { scenarios: [{ protocol: "pg", tracks: ["poland-defense"] }] },
  });
  const { divisions, entries } = buildBoard(results);
  expect(divisions).toHaveLength(1);
  expect(entries.map(({ model }) => model).sort()).toEqual(
    [...REFERENCE_MODELS, "mine/passer"].sort(),
  );
});
