import { join } from "node:path";
import { bundledScenario, hexImage, innerHexes, sameHex } from "@lgeneral-bench/scenarios";
import { listScenarios, loadScenario } from "@lgeneral-bench/scenarios/node";
import { expect, test } from "vitest";
import { makeSymmetric, resize } from "../src/page/editor/edits.js";
import { clickHex, hexPoint } from "./browser.js";
import { browserTest, eventually, openPage, startApp } from "./support.js";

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
  await page.shows("Name: is missing");
  await page.tab("Rules");
  await page.field("Name").fill("Two hills");
  await page.tab("Victory");
  await page.button("Add condition").click();
  await page.reload();
  await page.tab("Balance");
  await page.field("Games").fill("20");
  await page.button("Try the balance").click();
  await page.shows("bot/cpu against bot/cpu, 20 games");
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

browserTest("a draft, its mirror and its undo are never dropped unasked", async () => {
  const app = await startApp();
  await app.api("POST", "/play", { model: "bot/cpu", scenario: "Benchmark" });
  const page = await openPage(app.at("/editor"));
  const units = (count: number) => page.shows(new RegExp(`· ${count} units`));
  const { map, units: start } = bundledScenario("Benchmark");
  const middle = innerHexes(map).find((hex) => sameHex(hexImage(hex, map), hex));
  await page.button("New arena").click();
  await page.button("Mirror").click();
  await page.button("Town").first().click();
  await clickHex(page, middle);
  await page.field("Held by").selectOption("Nobody");
  await clickHex(page, [2, 1]);

  await page.button("Unit").click();
  await page.field("Strength").fill("2.5");
  await clickHex(page, [1, 1]);
  await page.shows("Strength must be a whole number from 1 to 100.");
  await units(start.length);
  await page.field("Strength").fill("20");
  await clickHex(page, [2, 1]);
  await units(start.length + 2);

  await page.reload();
  await page.button("Undo").click();
  await units(start.length);
  expect(await page.button("Mirror").getAttribute("aria-pressed")).toBe("true");
  page.answers.push(false, false);
  await page.field("Width").fill("5");
  await page.button("Resize").click();
  await page.tab("File");
  await page.field("Open a scenario").selectOption("Poland");
  await eventually(() => page.questions).toEqual([
    "beforeunload",
    expect.stringMatching(/^This size removes \d+ units/),
    "My arena has changes that you have not saved. Drop them?",
  ]);

  await page.tab("Rules");
  for (const order of ["move", "attack"]) await page.field(order).check();
  await page.tab("File");
  await page.button("Save").click();
  await page.shows("Both move and attack are forbidden");
  await page.shows("It can be played once");
  const ref = "../scenarios/My-arena.json";
  const suite = { models: [{ model: "bot/cpu" }], scenarios: [{ scenario: ref }] };
  await app.api("PUT", "/suites/mine", { suite, create: true });
  expect((await app.api("POST", "/suites/mine/start", {})).body.error.message).toMatch("Both move");

  const { flags } = (await app.api("GET", `/scenarios/open?ref=${ref}`)).body;
  for (const at of [middle, [2, 1], hexImage([2, 1], map)])
    expect(flags).toContainEqual({ at, nation: "neutral", objective: true });
});

test("resizing keeps every hex that stays, and a closed border moves with the edge", () => {
  const scenario = bundledScenario("Benchmark");
  const { width, height } = scenario.map;
  scenario.map.rows[2] = `f#${scenario.map.rows[2].slice(2, -1)}h`;
  const before = [...scenario.map.rows];
  resize(scenario, width + 2, height);
  expect(scenario.map.rows[0]).toBe("#".repeat(width + 2));
  expect(scenario.map.rows[1]).toBe(`${before[1].slice(0, -1)}..#`);
  expect(scenario.map.rows[2]).toBe(`${before[2]}..`);
  resize(scenario, width, height);
  expect(scenario.map.rows).toEqual(before);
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
