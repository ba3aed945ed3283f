import { existsSync } from "node:fs";
import { join } from "node:path";
import { FAULT_ACTIONS, modelFault } from "@lgeneral-bench/models/internal";
import { readResults, readServers, saveServers, saveSuite } from "@lgeneral-bench/runner";
import { expect, test } from "vitest";
import { withoutFlags } from "../src/page/format.js";
import { addMock, browserTest, eventually, openPage, startApp } from "./support.js";

const SUITE = {
  models: [{ model: "mock/scripted" }],
  scenarios: [{ scenario: "Benchmark", side: "axis", turn_limit: 1, seeds: 4 }],
};
const failing = (status: number, message: string) => ({ status, body: { error: { message } } });

browserTest("one page tells the truth of a run through faults, hours and a skip", async () => {
  const app = await startApp();
  let fault: object | undefined = failing(503, "Rebooting");
  await addMock({ reply: ({ isCheck }) => (isCheck ? undefined : fault) });
  const [server] = await readServers();
  saveSuite(app.dir, "Night", SUITE);
  const page = await openPage(app.at("/suites?name=Night"));
  const state = () => page.locator(".heading .badge").textContent();
  const alert = (text: string) => page.getByRole("alert").filter({ hasText: text });
  const timeLeft = () => page.locator(".stat", { hasText: "Time left" }).textContent();
  await page.button("Start").click();

  expect(await alert("Rebooting").textContent()).not.toMatch(/--|command/);
  expect([await state(), await timeLeft()]).toEqual(["running", "Time left–"]);
  await page.locator("[data-game]", { hasText: "seed 4" }).getByLabel("skip game").click();

  await page.getByText("skipped").waitFor();
  await app.api("POST", "/suites/Night/start", {});

  fault = failing(401, "Key withdrawn");
  await eventually(state).toBe("stopped");
  expect(await alert("Key withdrawn").textContent()).toMatch(/Press Retry unscored to go on\.$/);
  expect(await alert("Key withdrawn").textContent()).not.toMatch(/--|command/);

  fault = undefined;
  const restricted_hours = { time_zone: "UTC", windows: [{ from: "00:00", to: "24:00" }] };
  await saveServers([{ ...server, restricted_hours }]);
  await page.button("Resume run").click();
  await page.shows("restricted hours");
  expect(readResults(app.dir).filter(({ outcome }) => outcome)).toEqual([]);
  await saveServers([server]);
  await page.shows("It still owes 1 game, 1 of them skipped.");
  expect([await state(), await timeLeft()]).toEqual(["stopped", "Time left–"]);

  // Under other settings these would be other games, so the half-played run comes first.
  await saveServers([{ ...server, models: [{ id: "scripted", context_length: 65536 }] }]);
  await page.getByRole("link", { name: "Suites" }).click();
  await page.getByRole("link", { name: "Night" }).click();
  await page.button("Start").click();
  await page.getByRole("link", { name: "Open that run" }).click();
  await page.button("Retry unscored").click();
  await eventually(state).toBe("done");
  expect(readResults(app.dir).filter(({ outcome }) => outcome)).toHaveLength(4);
  await eventually(() => existsSync(join(app.dir, "LEADERBOARD.md"))).toBe(true);

  const runs = async () => (await app.api("GET", "/runs")).body;
  const [first] = await runs();
  await saveServers([server]);
  saveSuite(app.dir, "Copy", SUITE);
  await app.api("POST", "/suites/Copy/start", {});
  await page.getByRole("link", { name: "Copy" }).waitFor();
  expect((await runs())[1]).toMatchObject({ name: "Night", started_at: first.started_at });
});

browserTest("a protocol that adapts is set up, run and ranked from its own data", async () => {
  const app = await startApp();
  let release = () => {};
  const gate = new Promise<undefined>((resolve) => {
    release = () => resolve(undefined);
  });
  const endTurn = { calls: [{ name: "end_turn", arguments: {} }] };
  await addMock({ reply: ({ isCheck }) => (isCheck ? undefined : gate.then(() => endTurn)) });
  saveSuite(app.dir, "Rate", { ...SUITE, scenarios: [{ protocol: "open", tracks: ["L1"] }] });
  const page = await openPage(app.at("/suites?name=Rate"));
  await page.field("Protocol").selectOption("rated");
  expect(await page.field("Turn limit").count()).toBe(0);
  await page.field("Games").fill("10");
  await page.button("Start").click();
  await page.shows(/^level \d+ · axis · seed 1/);
  await page.field("Filter games").fill("decided");
  await page.shows("level to be decided · axis · seed 5");
  release();
  await page.shows("10 of 10");
  await page.getByRole("link", { name: "Models" }).click();
  await page.getByRole("columnheader", { name: "Level" }).first().waitFor();
  expect(await page.getByText("only 0 games").count()).toBe(0);
  await page.getByRole("link", { name: "mock/scripted" }).first().click();
  await page.shows(/^level \d+ · /);
});

test("no remedy for a model's fault sends a page's reader to the command line", () => {
  for (const code of Object.keys(FAULT_ACTIONS)) {
    const shown = withoutFlags(modelFault(code, "").remedy);
    expect(shown).not.toMatch(/command|(?<!vLLM) --/);
  }
});
