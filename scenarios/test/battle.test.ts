import { describe, expect, test } from "vitest";
import { formatHex, generateBattle } from "../src/index.js";
import { loadScenario, scenarioHash } from "../src/node.js";

const SEEDS = [...Array(200).keys(), 2 ** 52 + 1, Number.MAX_SAFE_INTEGER];
const strengthOf = ({ units }, side) =>
  units.reduce((total, unit) => total + (unit.nation === side ? unit.strength : 0), 0);

describe("a generated battle", () => {
  test("has 6 to 12 units a side, guns, five objectives, and an airfield for its aircraft", () => {
    const withAircraft = SEEDS.filter((seed) => {
      const { units, unit_types, flags, map, sides } = generateBattle({ seed });
      const is = (flag) => (unit) =>
        unit_types.find(({ id }) => id === unit.type).flags.includes(flag);
      const terrain = ({ at: [x, y] }) => map.rows[y][x];
      expect(flags.filter((flag) => flag.objective).map(terrain)).toEqual([..."TTTTT"]);
      for (const { id } of sides) {
        const own = units.filter(({ nation }) => nation === id);
        expect(own.length).toBeGreaterThanOrEqual(6);
        expect(own.length).toBeLessThanOrEqual(12);
        expect(own.some(is("artillery"))).toBe(true);
        expect(unit_types.some(({ nation }) => nation === id)).toBe(true);
        if (own.some(is("flying")))
          expect(flags.filter(({ nation }) => nation === id).map(terrain)).toContain("A");
      }
      const ground = units.filter((unit) => !is("flying")(unit)).map(({ at }) => formatHex(at));
      expect(new Set(ground).size).toBe(ground.length);
      return units.some(is("flying"));
    });
    expect(withAircraft.length).toBeGreaterThan(SEEDS.length / 2);
  });

  test("is the same on every machine", () => {
    const hashes = [1, 2].map((seed) => scenarioHash(generateBattle({ seed })).slice(0, 12));
    expect(hashes).toMatchInlineSnapshot(`
      [
        "e293c50bab4d",
        "8acadecce457",
      ]
    `);
  });

  test("changes only in strength and prestige with the odds", async () => {
    const even = await loadScenario("battle/8");
    const weak = await loadScenario(" Battle/8/55v120 ");
    expect(strengthOf(weak, "axis")).toBe(Math.round(0.55 * strengthOf(even, "axis")));
    expect(strengthOf(weak, "allies")).toBe(Math.round(1.2 * strengthOf(even, "allies")));
    expect(weak.sides.map(({ prestige }) => prestige[0])).toEqual([220, 480]);
    const bare = (battle) => ({
      ...battle,
      sides: [],
      units: battle.units.map(({ strength, ...unit }) => unit),
    });
    expect(bare(weak)).toEqual(bare(even));
  });

  test("pays too little for a flag to make losing and retaking it worthwhile", () => {
    const BOUNTY = 80;
    const prices = generateBattle({ seed: 1 }).unit_types.flatMap(({ nation, cost }) =>
      nation ? [cost] : [],
    );
    expect(Math.min(...prices)).toBeGreaterThan(3 * BOUNTY);
  });

  test.each([
    ["battle", /write battle\/SEED/],
    ["battle/7/80", /write battle\/SEED/],
    ["battle/7/5v100", /from 10 to 130, not 5/],
    ["battle/99999999999999999999", /seed must be/],
  ])("refuses the name %s", async (name, message) => {
    await expect(loadScenario(name)).rejects.toThrow(message);
  });
});
