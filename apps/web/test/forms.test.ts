import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadSuite, readServers, saveSuite } from "@lgeneral-bench/runner";
import { expect, test } from "vitest";
import { mergeEdits } from "../src/merge.js";
import { addMock, browserTest, eventually, openPage, startApp } from "./support.js";

browserTest("a form shows hand edits of its file, and a save keeps them", async () => {
  const app = await startApp();
  await addMock();
  const path = join(app.dir, "servers.json");
  function editByHand(change) {
    const file = JSON.parse(readFileSync(path, "utf8"));
    change(file.servers[0], file);
    writeFileSync(path, JSON.stringify(file));
  }
  const page = await openPage(app.at("/servers"));
  await page.button("Test").click();
  await page.shows("answers, with 1 chat model");
  editByHand((server) => server.models.push({ id: "first", sampling: { top_p: 0.5 } }));
  await eventually(() => page.field("Top p").inputValue()).toBe("0.5");

  await page.field("Context length").fill("4096");
  await page.field("Games at once").fill("5");
  editByHand((server, file) => {
    server.models.unshift({ id: "second" });
    server.games_at_once = 3;
    file.$schema = "servers.schema.json";
  });
  await page.button("Save").click();
  await page.saved();
  expect(page.questions).toEqual([expect.stringMatching(/also changed .*: Games at once\./)]);
  expect((await readServers())[0]).toMatchObject({
    games_at_once: 5,
    models: [{ id: "first", context_length: 4096, sampling: { top_p: 0.5 } }, { id: "second" }],
  });
  expect(readFileSync(path, "utf8")).toContain("servers.schema.json");

  await page.field("Address").fill("no address");
  expect(await page.getByText("answers, with").count()).toBe(0);
  await page.button("Save").click();
  await page.shows(/^Address: must be an http/);
  await page.button("Discard").click();
  await page.saved();
});

browserTest("a suite is saved as typed or not at all, and a draft is never lost", async () => {
  const app = await startApp();
  const model = { model: "bot/cpu", context_length: 8192, sampling: { temperature: 0.3 } };
  saveSuite(app.dir, "Monday", { models: [model], scenarios: [{ scenario: "Benchmark" }] });
  const folder = join(app.dir, "suites");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "broken (1).json"), "{");
  const page = await openPage(app.at("/suites"));
  const link = (name: string) => page.getByRole("link", { name }).click();

  await link("broken (1)");
  await page.shows("not valid JSON");
  await page.button("Delete").click();
  await link("Monday");
  expect(await page.field("Context length").inputValue()).toBe("8192");
  expect(await page.field("Temperature").inputValue()).toBe("0.3");

  for (const [label, typed] of [
    ["Turn limit", "2.5"],
    ["Number of seeds", "-1"],
  ]) {
    await page.field(label).pressSequentially(typed);
    await page.button("Start").click();
    await page.shows(`${label} must be a whole number`);
    await page.shows("not saved");
    expect(await page.field(label).inputValue()).toBe(typed);
    await page.field(label).fill("3");
  }
  await page.field("Model").fill("");
  await page.button("Save").click();
  await page.shows("Model 1, model: is missing");
  await page.field("Model").fill("bot/random");
  await page.field("Name").fill("Tuesday");

  await link("Models");
  await link("Suites");
  await link("Monday");
  await page.reload();
  expect(page.questions.at(-1)).toBe("beforeunload");
  await page.button("Save").click();
  await page.saved();
  expect(await page.getByRole("navigation", { name: "Suites" }).textContent()).not.toMatch(
    "Monday",
  );
  expect(readdirSync(folder)).toEqual(["Tuesday.json"]);
  expect(loadSuite(app.dir, "Tuesday")).toMatchObject({
    models: [{ ...model, model: "bot/random" }],
    scenarios: [{ turn_limit: 3, seeds: 3 }],
  });
});

browserTest("a model's variant is set in the suite's form", async () => {
  const app = await startApp();
  const models = [{ model: "mock/a", variant: { notes: "off" } }];
  saveSuite(app.dir, "Blind", { models, scenarios: [{ scenario: "Benchmark" }] });
  const page = await openPage(app.at("/suites"));
  await page.getByRole("link", { name: "Blind" }).click();
  const field = (label: string) => page.getByLabel(label).last();
  await field("No notes between turns").uncheck();
  await field("No odds of attacks").check();
  await field("Turns of history").fill("2");
  await field("Briefing, in place of the rules").fill("Just win.");
  await page.button("Save").click();
  await page.saved();
  expect(loadSuite(app.dir, "Blind").models[0].variant).toEqual({
    briefing: { text: "Just win." },
    odds: "off",
    history: 2,
  });
});

test("edits are joined field by field, and only different changes to one field clash", () => {
  const base = { a: 1, b: 1, c: 1, gone: 1, list: [{ x: 1 }, { x: 2 }] };
  const form = { a: 2, b: 1, c: 3, list: [{ x: 5 }, { x: 2 }] };
  const file = { a: 1, b: 2, c: 3, gone: 1, added: 1, list: [{ x: 1, y: 1 }, { x: 2 }] };
  expect(mergeEdits(base, form, file)).toEqual({
    merged: { a: 2, b: 2, c: 3, added: 1, list: [{ x: 5, y: 1 }, { x: 2 }] },
    clashes: [],
  });
  expect(mergeEdits(base, form, { ...file, a: 3, list: [] }).clashes).toEqual([["a"], ["list"]]);
});
