import type { Hex, State } from "@lgeneral-bench/client";
import { openPlayer } from "@lgeneral-bench/runner";
import { ORDER_KINDS } from "@lgeneral-bench/scenarios/internal";
import { loadScenario } from "@lgeneral-bench/scenarios/node";
import { expect } from "vitest";
import { clickHex, hexPoint } from "./browser.js";
import { awaitTurn, clickOrder, marked } from "./clicks.js";
import { browserTest, eventually, openPage, startApp } from "./support.js";

const [INFANTRY, PARATROOPS, BOMBER] = ["106", "331", "15"];
const FLYING: Hex = [29, 17];
const JUMPING: Hex = [24, 18];
const SAILING: Hex = [29, 21];
const FIGHTING: Hex = [35, 20];
const ENEMY: Hex = [35, 21];
const BOMBING: Hex = [36, 21];
const SPLITTING: Hex = [31, 17];

/** Albania's coast, with a unit for each order. The set has no paratroops or carpet bombers. */
async function everyOrderScenario() {
  const scenario = await loadScenario("kukgen/Albania");
  const flagsOf = (type: string) => scenario.unit_types.find(({ id }) => id === type).flags;
  flagsOf(PARATROOPS).push("parachute");
  flagsOf(BOMBER).push("carpet_bombing");
  scenario.sides[0].air_transport = { type: BOMBER, count: 2 };
  scenario.sides[0].prestige[0] = 1000;
  const unit = (type: string, at: Hex, nation = "austria") =>
    ({ type, at, nation, strength: 10, entrenchment: 0, level: 0 }) as const;
  scenario.units = [
    ...[FLYING, JUMPING].map((at) => unit(PARATROOPS, at)),
    ...[SAILING, FIGHTING, SPLITTING].map((at) => unit(INFANTRY, at)),
    unit(BOMBER, BOMBING),
    unit(INFANTRY, ENEMY, "serbia"),
    unit(INFANTRY, [40, 38], "serbia"),
  ];
  return scenario;
}

browserTest(
  "every kind of order is given by clicks, on one of LGeneral's maps",
  async (context) => {
    const scenario = await everyOrderScenario().catch((error) => {
      context.skip(error.code === "missing_data", "Install lgeneral-data.");
      throw error;
    });
    const player = await openPlayer("dummy/dummy");
    const app = await startApp({ play: { scenario, model: "dummy/dummy", player, seed: 1 } });
    const state = () => app.playView()?.state as State;
    const page = await openPage(app.url);
    const given = new Set<string>();

    /** Selects a unit, presses the button of a mode, and clicks `target` or the first marked hex. */
    async function give(unit?: Hex, mode?: string, target?: Hex | string) {
      if (unit) await clickHex(page, unit);
      if (mode) await page.button(mode).first().click();
      const order = await clickOrder(page, target ?? (await marked(page, "data-reach"))[0]);
      given.add(order.type);
      expect(await page.locator(".lgb-frame:focus").count()).toBe(1);
      await page.keyboard.press("Escape");
      return "to" in order ? order.to : undefined;
    }
    async function endTurn(next: number) {
      await give(undefined, undefined, "End turn");
      await page.shows(`Turn ${next} of`);
      await awaitTurn(page);
    }

    await page.shows("Before the first turn");
    const column = async () =>
      (await hexPoint(page, [3, 1]))[0] - (await hexPoint(page, [1, 1]))[0];
    const fitted = await column();
    await clickHex(page, SAILING);
    await eventually(column).toBeGreaterThan(2 * fitted);
    await give(JUMPING, "Redeploy in the air", [25, 18]);
    await endTurn(1);

    await give([25, 18], "Parachute", [25, 18]);
    await give(FLYING, undefined, "Board aircraft");
    const afloat = await give(SAILING, "Embark");
    await give(BOMBING, undefined, "Bomb");
    await give(FIGHTING, undefined, ENEMY);
    await clickHex(page, SPLITTING);
    await page.button("Split").click();
    await page.field("Strength to split off").fill("12");
    await page.shows(/It must be a whole number from \d to \d/);
    expect(await marked(page, "data-reach")).toEqual([]);
    await page.field("Strength to split off").fill("4");
    const half = await give();
    expect(state().units.find(({ at }) => String(at) === String(half))?.strength).toBe(4);
    await page.tab("Reserve");
    for (const name of ["Buy", "Refund", "Buy"]) await give(undefined, undefined, name);
    await endTurn(2);

    await give(undefined, "Deploy", [29, 18]);
    await give(FLYING, undefined, "Land");
    await give(afloat, "Go ashore");
    await give(half, "Merge", SPLITTING);
    await give(FIGHTING, undefined, "Supply");
    const spare = state().units.find(({ type, can }) => type !== BOMBER && can.includes("disband"));
    await give(spare?.at, undefined, "Disband");

    // A click on a friend selects it, though the aircraft could fly there.
    await clickHex(page, BOMBING);
    await clickHex(page, FIGHTING);
    expect(await page.field("Selected unit").textContent()).toContain(String(FIGHTING));
    for (const key of ["Escape", "ArrowRight", "ArrowDown", "Enter"])
      await page.keyboard.press(key);
    await give(undefined, "Move only", FIGHTING);

    expect([...given].sort()).toEqual([...ORDER_KINDS, "end_turn"].sort());
  },
);
