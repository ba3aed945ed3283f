import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { State } from "@lgeneral-bench/client";
import { GAME_FILES } from "@lgeneral-bench/harness/transcript";
import { openPlayer, runSuite } from "@lgeneral-bench/runner";
import { bundledScenario, hexDistance } from "@lgeneral-bench/scenarios";
import { expect, test } from "vitest";
import { clickHex } from "./browser.js";
import { awaitTurn, clickOrder, marked, type Page } from "./clicks.js";
import { addMock, browserTest, eventually, openPage, scratchFolder, startApp } from "./support.js";

/** Each unit attacks if it can, and otherwise goes towards the enemy's town and looks again. */
async function playTurnByClicks(page: Page, state: () => State) {
  const goal = state().flags.find(({ owner }) => owner !== state().side)?.at ?? [1, 1];
  for (const { at } of state().units) {
    await page.keyboard.press("Escape");
    if (state().result) return;
    await clickHex(page, at);
    const [step] = (await marked(page, "data-reach")).sort(
      (a, b) => hexDistance(a, goal) - hexDistance(b, goal),
    );
    if (step && (await marked(page, "data-target")).length === 0) await clickOrder(page, step);
    const [target] = await marked(page, "data-target");
    if (!target) continue;
    await page.shows(/^lose \d+$/);
    await clickOrder(page, target);
  }
  if (!state().result) await page.button("End turn").click();
}

browserTest("a whole game is played by clicks against the mock model, and fog holds", async () => {
  const app = await startApp();
  let gate = Promise.resolve();
  let release = () => {};
  await addMock({
    reply: async ({ isCheck }) => (isCheck ? undefined : gate.then(() => undefined)),
  });
  const state = () => app.playView()?.state as State;
  const page = await openPage(app.at("/play"));
  const sent: Promise<string>[] = [];
  page.on("response", (response) => {
    if (response.url().includes("/api/play")) sent.push(response.text().catch(() => "null"));
  });
  await page.field("Opponent").fill("mock/scripted");
  await page.button("Start game").click();
  await page.shows("Your turn");
  const id = app.playView()?.id;
  expect(state().enemies.length).toBeLessThan(state().units.length);
  for (const path of ["", "/record", "/transcript", "/turns.csv", "/review"])
    expect((await app.api("GET", `/games/${id}${path}`)).status).toBe(404);
  expect((await app.api("GET", "/scenarios/open?ref=Benchmark")).body.error.code).toBe("in_play");

  gate = new Promise((resolve) => {
    release = resolve;
  });
  await playTurnByClicks(page, state);
  await page.reload();
  await page.shows(/mock\/scripted is thinking: [1-9]/);
  expect(await page.button("End turn").isDisabled()).toBe(true);
  expect(await marked(page, "data-unit")).toHaveLength(
    state().units.length + state().enemies.length,
  );
  release();

  for (let turn = 2; ; turn++) {
    await eventually(
      () => state().result !== null || (state().turn === turn && state().to_move === "axis"),
    ).toBe(true);
    if (state().result) break;
    await page.shows(`Turn ${turn} of`);
    await awaitTurn(page);
    await playTurnByClicks(page, state);
  }

  await page.reload();
  await page.shows(/You won|You lost|drawn/);
  expect((await (await fetch(app.at("/healthz"))).json()).result).toEqual(state().result);
  const views = (await Promise.all(sent))
    .map((text) => JSON.parse(text))
    .filter((body) => body?.state);
  expect(views.some(({ log }) => log.some(({ type }) => type === "fight"))).toBe(true);
  for (const view of views) {
    expect(JSON.stringify(view)).not.toMatch(/"seed"|"token|"notes":"/);
    for (const { at } of view.state.enemies) expect(view.state.seen[at[1]][at[0]]).toBe("1");
    for (const step of view.watch?.steps ?? []) expect(Object.keys(step.views)).toEqual(["axis"]);
  }
  await page.button("New game").click();
  await page.field("Your games").getByRole("link", { name: "Replay" }).click();
  await page.button("Latest").click();
  await page.locator(".lgb-banner").waitFor();
});

browserTest(
  "a game is played by keys, its opponent followed, and it outlives the app",
  async () => {
    const first = await startApp();
    await addMock();
    const page = await openPage(first.at("/play"));
    const state = () => first.playView()?.state as State;
    await page.field("Opponent").fill("mock/scripted");
    await page.field("Scenario").selectOption("Poland");
    await page.button("Start game").click();
    await page.shows("Your turn");
    page.answers.push(false);
    await page.button("End turn").click();
    expect(page.questions).toEqual(["You have given no order in this turn. End it?"]);

    const gun = state().units.find(({ mounted_moves }) => mounted_moves.length > 0);
    const inspected = () => page.locator(".lgb-inspector b").first().textContent();
    await page.mouse.move(0, 0);
    do await page.keyboard.press("n");
    while ((await inspected()) !== String(gun.at));
    const [x, y] = gun.mounted_moves[0];
    for (const [steps, less, more] of [
      [x - gun.at[0], "ArrowLeft", "ArrowRight"],
      [y - gun.at[1], "ArrowUp", "ArrowDown"],
    ] as const)
      for (let step = Math.abs(steps); step > 0; step--)
        await page.keyboard.press(steps < 0 ? less : more);
    await page.keyboard.press("Enter");
    await page.shows(`moves to ${x},${y}`);
    await page.locator("[aria-busy=false]").waitFor();
    await page.keyboard.press("Enter");
    const lorry = bundledScenario("Poland").unit_types.find(({ id }) => id === gun.transport);
    expect(await page.field("Selected unit").textContent()).toContain(`Movement${lorry.movement}`);

    await page.button("End turn").dblclick();
    await page.shows("mock/scripted is moving");
    const told = () => page.field("What has happened").getByRole("listitem").count();
    await eventually(() => state().turn).toBe(2);
    await awaitTurn(page);
    const all = await told();
    await page.button("Watch again").click();
    expect(await told()).toBeLessThan(all);
    await awaitTurn(page);
    const { units, turn } = state();
    expect([turn, page.questions.length]).toEqual([2, 1]);

    await first.close();
    const again = await startApp({ dir: first.dir, port: Number(new URL(first.url).port) });
    await page.shows("Poland against mock/scripted");
    await page.button("Continue").click();
    await page.shows("Your turn");
    await page.shows("Turn 2 of");
    expect(again.playView()?.state.units).toEqual(units);
    expect(await told()).toBe(all);
    await page.button("End turn").click();
    await eventually(() => again.playView()?.state.turn).toBe(3);
  },
);

test("a game with another prompt and no named players is listed, and continued", async () => {
  const { dir, api, playView } = await startApp();
  await addMock();
  async function endTurn(next: number) {
    const { state_version } = playView().state;
    await api("POST", "/play/order", { order: { type: "end_turn" }, state_version });
    await eventually(() => playView()?.state.turn).toBe(next);
  }
  for (const model of ["bot/search", "mock/scripted"]) {
    const { id } = (await api("POST", "/play", { model, scenario: "Benchmark" })).body;
    await endTurn(2);
    await api("DELETE", "/play");
    rmSync(join(dir, "play", id, "players.json"));
  }
  const [model, bot] = (await api("GET", "/play/games")).body;
  expect([model.opponent, bot.opponent, bot.side]).toEqual([null, "bot/search", "axis"]);
  const path = join(dir, "play", model.id, GAME_FILES.transcript);
  const lines = readFileSync(path, "utf8").split("\n");
  const system = lines.findIndex((line) => line.includes('"type":"system"'));
  const older = JSON.stringify({ ...JSON.parse(lines[system]), text: "An older prompt" });
  writeFileSync(path, lines.with(system, older).join("\n"));

  const resume = async (body: object) => (await api("POST", `/play/games/${model.id}`, body)).body;
  expect((await resume({})).error.code).toBe("unknown_opponent");
  expect((await resume({ model: "mock/scripted" })).state.side).toBe("axis");
  await endTurn(3);
});

browserTest("a fault on Play is mended on Servers, and the game goes on", async () => {
  const app = await startApp();
  const refusal = { status: 401, body: { error: { message: "Key withdrawn" } } };
  await addMock({ reply: ({ isCheck }) => (isCheck ? undefined : refusal) });
  await app.api("POST", "/play", { model: "mock/scripted", scenario: "Benchmark", side: "axis" });
  const page = await openPage(app.at("/play"));
  await page.shows("mock/scripted has stopped");
  expect(await page.getByRole("alert").textContent()).not.toMatch(/--|command/);
  await addMock();
  await page.button("Try again").click();
  await awaitTurn(page);
});

test("the model gets the prompt that the benchmark scores, and can go on after a fault", async () => {
  const dir = scratchFolder();
  let down = false;
  const mock = await addMock({
    reply: () => (down ? { status: 401, body: { error: { message: "No" } } } : undefined),
  });
  const opening = () => mock.requests.splice(0).find(({ isCheck }) => !isCheck)?.body;
  const scenarios = [{ scenario: "Benchmark", side: "axis" }];
  await runSuite({ dir, suite: { models: [{ model: "mock/scripted" }], scenarios } });
  const scored = opening();

  const player = await openPlayer("mock/scripted");
  down = true;
  const app = await startApp({
    dir,
    play: { scenario: bundledScenario("Benchmark"), model: "mock/scripted", player, side: "axis" },
  });
  await eventually(() => app.playView()?.fault?.stopped).toBe(true);
  const played = opening();
  expect(played?.messages).toEqual(scored?.messages);
  expect(played?.tools).toEqual(scored?.tools);

  down = false;
  await app.api("POST", "/play/retry");
  await eventually(() => app.playView()?.state.to_move).toBe("allies");
  for (const path of ["/runs", "/servers", "/scenarios/open?ref=Benchmark"])
    expect((await app.api("GET", path)).status).toBe(404);
});
