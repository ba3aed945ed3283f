import { join } from "node:path";
import { bundledScenario, hexImage, innerHexes } from "@lgeneral-bench/scenarios";
import { listScenarios, loadScenario } from "@lgeneral-bench/scenarios/node";
import { expect, test } from "vitest";
import { makeSymmetric, resize } from "../src/page/editor/edits.js";
import { clickHex, hexPoint } from "./browser.js";
import { browserTest, openPage, startApp } from "./support.js";

browserTest("an arena is painted in mirror mode, tried, saved and played", async () => {
  const app = await startApp();
  const page = await openPage(app.at("/editor"));
  await page.button("New arena").click();
  await page.button("Mirror").click();

  await page.button("Hills").click();
  await page.mouse.move(...(await hexPoint(page, [4, 1])));
  await page.mouse.down();
  await page.mouse.move(...(await hexPoint(page, [4, 2])), { steps: 4 });
  await page.mouse.up();
  await page.button("River").click();
  await clickHex(page, [4, 1]);
  await page.keyboard.press("Control+z");
  await page.button("Town").first().click();
  await page.field("Town's name").fill("Zürich <b>");
  await clickHex(page, [2, 1]);
  await page.button("Unit").click();
  await page.field("Strength").fill("7");
  await clickHex(page, [2, 1]);
  await page.button("Undo").click();
  await page.button("Redo").click();

  await page.tab("Rules");
  await page.field("Turn 2").selectOption("rain");
  for (const turns of ["1", "5"]) await page.field("Turns").fill(turns);
  await clickHex(page, [4, 2]);
  await page.field("Name").fill("");
  await page.tab("File");
  await page.button("Check").click();
  await page.shows("name: is missing");
  await page.tab("Rules");
  await page.field("Name").fill("Two hills");
  await page.tab("Victory");
  await page.button("Add condition").click();
  await page.reload();
  await page.tab("Balance");
  await page.field("Games").fill("20");
  await page.button("Try the balance").click();
  await page.shows("cpu against cpu, 20 games");
  await page.tab("File");
  await page.button("Save").click();
  await page.getByRole("link", { name: "play it now" }).click();
  await page.button("Start game").click();
  await page.shows("Turn 1 of 5");

  const saved = await loadScenario(join(app.dir, "scenarios", "Two-hills.json"));
  const lookAt = ([x, y]: number[]) =>
    saved.terrain.find(({ id }) => id === saved.map.rows[y][x])?.look;
  const image = (x: number, y: number) => hexImage([x, y], saved.map);
  expect([[4, 1], [4, 2], image(4, 1), image(4, 2)].map(lookAt)).toEqual(Array(4).fill("rough"));
  expect(saved.flags).toContainEqual({ at: image(2, 1), nation: "allies", objective: true });
  expect(saved.units).toContainEqual(
    expect.objectContaining({ at: image(2, 1), nation: "allies", strength: 7 }),
  );
  expect(saved.map.names).toContainEqual({ at: [2, 1], name: "Zürich <b>" });
  expect(saved.weather[1]).toBe("rain");
  expect(saved.victory.conditions.at(-1)?.label).toBe("victory");
});

test("an imported LGeneral scenario opens, and saves unchanged", async (context) => {
  const installed = (await listScenarios()).scenarios.some(({ name }) => name === "kukgen/Ancona");
  context.skip(!installed, "Install lgeneral-data.");
  const app = await startApp();
  const scenario = (await app.api("GET", "/scenarios/open?ref=kukgen/Ancona")).body;
  const { path } = (await app.api("POST", "/scenarios/save", { scenario })).body;
  expect(await loadScenario(path)).toEqual(await loadScenario("kukgen/Ancona"));
  expect((await app.api("POST", "/scenarios/save", { scenario })).body.error.code).toBe("exists");
});

test("a resized arena can be made symmetric again, with the hexes that have no image closed", () => {
  const scenario = bundledScenario("Benchmark3");
  resize(scenario, 21, 13);
  makeSymmetric(scenario);
  const at = ([x, y]: number[]) => scenario.map.rows[y][x];
  const closed = scenario.terrain.find(({ look }) => look === "void")?.id;
  for (const hex of innerHexes(scenario.map)) {
    const image = hexImage(hex, scenario.map);
    expect(at(hex)).toBe(image[1] === 0 ? closed : at(image));
  }
  const count = (nation: string) => scenario.units.filter((unit) => unit.nation === nation).length;
  expect(count("axis")).toBe(count("allies"));
  expect(count("axis")).toBeGreaterThan(0);
});
