import { OPERATION_SIZES } from "@lgeneral-bench/scenarios/internal";
import { buildBoard, PROTOCOLS } from "@lgeneral-bench/scorer";
import { describe, expect, it } from "vitest";
import { readResults, runSuite, suiteFromFlags, verifyFolder } from "../src/index.js";
import { scratch } from "./support.js";

const run = (dir, flags) => runSuite({ dir, servers: [], suite: suiteFromFlags(flags) });

describe("the operations protocol", () => {
  it("lets the solver climb and an idler sink, ends lost games early, and verifies", async () => {
    const dir = scratch();
    await run(dir, { model: ["dummy/dummy"], protocol: "operations" });
    await run(dir, { model: ["bot/solver"], protocol: "operations", games: 4 });
    const results = readResults(dir);
    const of = (model) => results.filter((result) => result.model === model);
    expect(of("bot/solver").map(({ points }) => points)).toEqual([1, 1, 1, 1]);
    expect(of("dummy/dummy")).toHaveLength(24);
    for (const { points, result } of of("dummy/dummy"))
      expect([points, result.message]).toEqual([0, "The operation can no longer be won"]);
    expect((await verifyFolder({ dir })).failures).toEqual([]);

    const { entries } = buildBoard(results);
    const sizeOf = (model) => entries.find((entry) => entry.model === model).size;
    expect(sizeOf("dummy/dummy").high).toBeLessThan(1);
    expect(sizeOf("bot/solver").low).toBeGreaterThan(4);

    const ranks = (agent) => {
      const played = of("dummy/dummy").map((result) => ({
        ...result,
        model: "some/model",
        entry: { ...result.entry, agent },
      }));
      return buildBoard(played).entries.map(({ rank }) => rank);
    };
    expect([ranks("pi"), ranks("command")]).toEqual([[1], [null]]);
  });

  it("has a level for each size, and a horizon that never falls", () => {
    const horizons = PROTOCOLS.operations.scale.levels.map(({ horizon }) => horizon);
    expect(horizons).toHaveLength(OPERATION_SIZES);
    expect(horizons).toEqual(horizons.toSorted((a, b) => a - b));
  });

  it("keeps the solver out of every other side", async () => {
    await expect(run(scratch(), { model: ["bot/solver"] })).rejects.toThrow(/only the first side/);
    await expect(run(scratch(), { model: ["bot/cpu"], opp: ["bot/solver"] })).rejects.toThrow(
      /only the first side/,
    );
  });
});
