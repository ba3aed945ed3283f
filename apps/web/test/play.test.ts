import type { State } from "@lgeneral-bench/client";
import { openPlayer, runSuite } from "@lgeneral-bench/runner";
import { bundledScenario, hexDistance } from "@lgeneral-bench/scenarios";
import { expect, test } from "vitest";
import { clickHex } from "./browser.js";
import { clickOrder, marked, type Page } from "./clicks.js";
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
    await page.shows(/hit \d+ · lose \d+/);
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
    await page.shows("Your turn");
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
  }
  await page.getByRole("link", { name: "Replay" }).click();
  await page.button("Latest").click();
  await page.locator(".lgb-banner").waitFor();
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
