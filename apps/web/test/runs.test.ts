import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scriptedCall } from "@lgeneral-bench/models/mock";
import { readResults, readServers, runSuite } from "@lgeneral-bench/runner";
import { totalTokens } from "@lgeneral-bench/scorer/internal";
import { expect, test } from "vitest";
import { addMock, browserTest, eventually, openPage, scratchFolder, startApp } from "./support.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const SHORT = { scenario: "Benchmark", side: "axis", turn_limit: 2 };

browserTest("a server and a suite are set up, and the run is steered and watched", async () => {
  const app = await startApp();
  let release = () => {};
  const gate = new Promise<void>((resolve) => {
    release = resolve;
  });
  const mock = await addMock({
    reply: async ({ isCheck }) => (isCheck ? undefined : gate.then(() => undefined)),
  });
  const page = await openPage(app.url);
  await page.shows("No runs yet");

  await page.getByRole("link", { name: "Servers" }).click();
  await page.button("Add server").click();
  await page.field("Kind").selectOption("openai");
  await page.field("Address").fill(mock.url);
  await page.button("Save").click();
  await page.shows(/^Name: must/);
  await page.field("Name").fill("study");
  await page.button("Test").click();
  await page.button("Add 1 discovered model").click();
  await page.button("Add window").click();
  await page.button("Save").click();
  await eventually(readServers).toMatchObject([
    {},
    {
      name: "study",
      models: [{ id: "scripted" }],
      restricted_hours: { windows: [{ from: "22:00" }] },
    },
  ]);
  await page.button("Remove window").click();
  await page.button("Save").click();
  await eventually(async () => (await readServers())[1].restricted_hours).toBeUndefined();

  await page.getByRole("link", { name: "Suites" }).click();
  await page.button("New suite").click();
  await page.field("Name").fill("Friday");
  await page.field("Server").selectOption("study");
  await page.field("Kind").selectOption("Scenario");
  await page.field("Turn limit").fill("2");
  const download = page.waitForEvent("download");
  await page.button("Export").click();
  const exported = readFileSync(await (await download).path());
  await page.button("Delete").click();
  await page.shows("No suites yet");
  await page
    .field("Import")
    .setInputFiles({ name: "Friday.json", mimeType: "application/json", buffer: exported });
  await page.button("Start").click();

  const queued = page.locator("[data-game]", { hasText: "allies" });
  await page.locator("[data-game]", { hasText: "running" }).waitFor();
  await queued.getByLabel("skip game").click();
  await queued.getByText("skipped").waitFor();
  await queued.getByLabel("retry game").click();
  await queued.getByText("queued").waitFor();
  await page.button("Pause run").click();
  await page.button("Resume run").click();
  await page.button("Pause run").waitFor();

  await page.locator("[data-game] a", { hasText: "axis" }).click();
  await page.shows("0 / 0");
  release();
  await page.locator(".lgb-banner").waitFor();
  await eventually(() => readResults(app.dir)).toMatchObject([
    { status: "finished" },
    { status: "finished" },
  ]);
});

browserTest(
  "a replay steps by keyboard, has a URL, and shows the model's words as text",
  async () => {
    const dir = scratchFolder();
    await addMock({
      reply: (request) => {
        if (request.isCheck) return undefined;
        const bad = {
          name: "act",
          arguments: { actions: [{ type: "move", unit: [1, 1], to: [2, 2] }] },
        };
        return {
          reasoning: MARKUP.repeat(100),
          calls: [request.messages.length === 2 ? bad : scriptedCall(request)],
        };
      },
    });
    const models = [{ model: "mock/scripted", name: MARKUP }, { model: "dummy/dummy" }];
    const { results } = await runSuite({
      dir,
      suite: { models, scenarios: [{ protocol: "open", tracks: ["L1"], n_arena: 1 }] },
    });
    const app = await startApp({ dir });
    const game = results.find(({ model, side }) => model === "mock/scripted" && side === "axis");
    const page = await openPage(app.at(`/games/${game.id}`));
    const units = () =>
      page.locator("[data-unit]").evaluateAll((all) => all.map((each) => each.dataset.unit));

    await page.shows("refused: no unit");
    await page
      .button(/^Show all/)
      .first()
      .click();
    expect(await page.locator(".reply .thinking").first().textContent()).toBe(MARKUP.repeat(100));
    const everything = await units();
    await page.keyboard.press("v");
    await eventually(async () => (await units()).length).toBeLessThan(everything.length);
    for (const key of ["ArrowDown", "ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
    await page.shows("Turn 2 · Axis");
    const [position, step] = [await units(), await page.field("Order").inputValue()];
    await page.waitForURL(`**#step=${step}&view=axis`);
    await page.reload();
    await eventually(units).toEqual(position);

    await page.tab("Review");
    await page.shows(/Expected [\d.]+ at the start/);
    await page.getByRole("button", { name: /^After turn 1:/ }).click();
    await page.shows("Turn 2 of");
    await page.button("Master's plan").first().click();
    await page.locator(".lgb-plan").first().waitFor();
    expect(await page.locator(".moment li").first().textContent()).toMatch(
      /^[A-Z][\w -]+ \d+,\d+ (moves to|attacks) /,
    );
    await page.keyboard.press("ArrowRight");
    await page.locator(".lgb-plan").first().waitFor({ state: "detached" });

    await page.tab("Figures");
    const download = page.waitForEvent("download");
    await page.getByText("Download CSV").click();
    const csv = readFileSync(await (await download).path(), "utf8");
    expect(csv.trim().split("\n")).toHaveLength(1 + game.metrics.turns);
    expect(csv).toMatch(/,standing\r?\n.*,0\.5\r?\n/);
    const picture = page.waitForEvent("download");
    await page.button("Save as SVG").click();
    expect(readFileSync(await (await picture).path(), "utf8")).toMatch(/^<svg .*fill="rgb/);

    await page.getByRole("link", { name: "Models" }).click();
    const practical = page
      .getByRole("table", { name: "Practical score" })
      .getByRole("row", { name: MARKUP });
    await practical.getByText("only 2 games").waitFor();
    await page.getByLabel("performance").fill("0");
    await page.getByLabel("reliability").fill("0");
    expect(await practical.getByRole("cell").nth(1).textContent()).toBe(
      await practical.getByRole("cell").nth(4).textContent(),
    );
    await page
      .getByRole("table", { name: "Practical score" })
      .getByRole("button", { name: "Reliability" })
      .click();
    expect(
      await page
        .getByRole("table", { name: "Practical score" })
        .getByRole("row")
        .nth(1)
        .textContent(),
    ).toContain("dummy");
    await practical.getByRole("link").click();
    await eventually(() => page.locator("[data-game]").count()).toBe(2);
    await page.goBack();
    expect(await page.getByLabel("reliability").inputValue()).toBe("0");
    expect(await page.locator("img").count()).toBe(0);

    await page.setViewportSize({ width: 375, height: 700 });
    for (const path of [
      "/",
      `/games/${game.id}`,
      "/models",
      "/suites",
      "/servers",
      "/play",
      "/editor",
    ]) {
      await page.goto(app.at(path));
      await page.locator("main :is(h1, h2)").first().waitFor();
      const widths = await page
        .locator("html, .page, .lgb-replay")
        .evaluateAll((all) => all.map((each) => each.scrollWidth));
      expect(Math.max(...widths), path).toBe(375);
    }
  },
);

test("a second Start keeps the budget of the first", async () => {
  const app = await startApp();
  const mock = await addMock({ reply: () => ({ usage: { completion_tokens: 1000 } }) });
  writeFileSync(
    join(app.dir, "prices.json"),
    JSON.stringify({ "mock/*": { input: 0, output: 100 } }),
  );
  const suite = { models: [{ model: "mock/scripted" }], scenarios: [{ ...SHORT, turn_limit: 8 }] };
  await app.api("PUT", "/suites/night", { suite, create: true });
  for (const body of [{ budget: 0.5 }, {}]) {
    await app.api("POST", "/suites/night/start", body);
    await eventually(async () => (await app.api("GET", "/runs")).body).toMatchObject([
      { state: "paused", budget: 0.5 },
    ]);
  }
  expect(mock.count).toBe(4);
});

test("a run that the app was driving continues when it starts again, but not in a copy", async () => {
  const first = await startApp();
  let hang = true;
  const mock = await addMock({
    reply: ({ isCheck }) => (hang && !isCheck ? { hang: true } : undefined),
  });
  await first.api("PUT", "/suites/night", {
    suite: { models: [{ model: "mock/scripted" }], scenarios: [SHORT] },
    create: true,
  });
  await first.api("POST", "/suites/night/start", {});
  await eventually(() => mock.requests.some(({ isCheck }) => !isCheck)).toBe(true);
  await first.close();
  expect(readResults(first.dir)).toEqual([]);
  hang = false;
  const copy = join(first.dir, "from elsewhere");
  for (const part of ["runs", "games"])
    cpSync(join(first.dir, part), join(copy, part), { recursive: true });
  const visitor = await startApp({ dir: copy });
  await startApp({ dir: first.dir });
  await eventually(() => readResults(first.dir)).toMatchObject([{ status: "finished" }]);
  expect((await visitor.api("GET", "/runs")).body).toMatchObject([{ state: "stopped" }]);
});

test("a game's turns are priced in its CSV, as by export", async () => {
  const { dir, at } = await startApp();
  await addMock();
  writeFileSync(join(dir, "prices.json"), '{"mock/scripted":{"input":1,"output":1}}');
  const suite = { models: [{ model: "mock/scripted" }], scenarios: [SHORT] };
  const [game] = (await runSuite({ dir, suite })).results;
  const csv = await (await fetch(at(`/api/games/${game.id}/turns.csv`))).text();
  const [head, ...rows] = csv
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const dollars = rows.reduce((sum, row) => sum + Number(row[head.indexOf("cost")]), 0);
  expect(dollars).toBeGreaterThan(0);
  expect(dollars).toBeCloseTo(totalTokens(game.metrics.tokens) / 1e6, 5);
});
