import { formatPoints } from "@lgeneral-bench/leaderboard/internal";
import { scriptedCall } from "@lgeneral-bench/models/mock";
import { readResults, runSuite } from "@lgeneral-bench/runner";
import { bundledScenario, innerHexes, sameHex } from "@lgeneral-bench/scenarios";
import { expect } from "vitest";
import { addMock, browserTest, eventually, openPage, startApp } from "./support.js";

const ONE_GAME = { scenario: "Benchmark", side: "axis" };

browserTest("a game is watched on one page, through a pause and a fault, to its end", async () => {
  const app = await startApp();
  const allowed = { replies: 0, refuse: false };
  let replies = 0;
  await addMock({
    reply: async (request) => {
      if (request.isCheck) return undefined;
      await eventually(() => replies < allowed.replies || allowed.refuse).toBe(true);
      if (allowed.refuse) return { status: 401, body: { error: { message: "Key withdrawn" } } };
      const first = scriptedCall(request);
      const end = first.name === "end_turn" ? [] : [{ name: "end_turn", arguments: {} }];
      return { reasoning: `Thought ${++replies}.${"\nMore.".repeat(30)}`, calls: [first, ...end] };
    },
  });
  const suite = { models: [{ model: "mock/scripted" }], scenarios: [ONE_GAME] };
  await app.api("PUT", "/suites/one", { suite, create: true });
  const { run } = (await app.api("POST", "/suites/one/start", {})).body;
  const control = (command: string) => app.api("POST", "/runs/control", { command, target: run });
  const [{ id }] = (await app.api("GET", `/runs/${run}`)).body.games;
  const page = await openPage(app.at(`/games/${id}`));
  const scrolled = () => page.locator(".conversation").evaluate((box) => box.scrollTop);

  allowed.replies = 2;
  for (const text of ["Thought 1.", "Thought 2."]) await page.shows(text);
  expect(await scrolled()).toBeGreaterThan(500);
  await page.locator(".conversation").evaluate((box) => box.scrollTo(0, 20));
  allowed.replies = 3;
  await page.shows("Thought 3.");
  expect(await scrolled()).toBe(20);

  await page.keyboard.press("Space");
  await page.waitForURL(/#step=[1-9]/);
  await page.keyboard.press("End");
  await page.button("Allies").click();
  await page.shows("Allies cannot see what the model is told");
  expect(await page.locator(".conversation pre").count()).toBe(0);
  await page.button("Everything").click();

  await control("pause");
  allowed.replies = 4;
  await page.shows("This game is paused.");
  allowed.refuse = true;
  await control("resume");
  await page.getByRole("alert").getByText("Key withdrawn").waitFor();
  Object.assign(allowed, { refuse: false, replies: Infinity });
  await control("retry");

  await page.getByRole("tab", { name: "Review" }).waitFor();
  const [{ outcome, points }] = readResults(app.dir).slice(-1);
  await page.shows(`${outcome} ${formatPoints(points)}`);
  expect(await page.getByRole("alert").count()).toBe(0);
  await page.shows(`Thought ${replies}.`);
});

browserTest("a replay says why its model did not finish, and lists whole turns", async () => {
  const { dir, at } = await startApp();
  await addMock({
    reply: ({ isCheck }) => (isCheck ? undefined : { text: "I would rather not." }),
  });
  const scenario = bundledScenario("Poland");
  const crowd = innerHexes(scenario.map)
    .filter(([x, y]) => scenario.map.rows[y][x] === ".")
    .filter((hex) => !scenario.units.some(({ at }) => at && sameHex(at, hex)));
  scenario.units.push(...crowd.slice(0, 30).map((at) => ({ ...scenario.units[0], at })));
  const scenarios = [{ scenario, side: "allies" }];
  const { results } = await runSuite({
    dir,
    suite: { models: [{ model: "mock/scripted" }], scenarios },
  });
  const page = await openPage(at(`/games/${results[0].id}`));
  await page.shows("The model did not finish: it stopped giving orders.");
  await page.tab("Orders");
  const lines = page.getByRole("list", { name: "Orders of this turn" }).getByRole("button");
  const more = page.button(/^Show all \d+ orders/);
  await page.keyboard.press("ArrowDown");
  const count = Number((await more.textContent()).match(/\d+/));
  await more.click();
  expect(await lines.count()).toBe(count);
  expect(await lines.last().textContent()).toMatch(/^(Axis|Germany) /);
});
