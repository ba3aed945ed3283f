import {
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
} from "node:fs";
import { join } from "node:path";
import { create, Header } from "tar";
import { describe, expect, test } from "vitest";
import { isUnfree } from "../src/credit.js";
import { bundledScenario, withAggression } from "../src/index.js";
import { importGameData, listScenarios, loadScenario, scenarioHash } from "../src/node.js";
import { folderWith, needs } from "./extras.js";
import { inventedOriginal } from "./invented-original.js";
import { importTexts, SCENARIO, written } from "./tiny-data.js";

const tiny = importTexts(written());
const latin1 = () =>
  Object.fromEntries(
    Object.entries(written()).map(([name, text]) => [name, Buffer.from(text, "latin1")]),
  );

async function archiveOf(folder, options = {}, entries = readdirSync(folder)) {
  const file = join(folderWith(), "pg-data.tar.gz");
  await create({ file, gzip: true, cwd: folder, ...options }, entries);
  return file;
}

describe("loadScenario", () => {
  test.each([
    ["benchmark", "Benchmark"],
    ["PG/benchmark3", "Benchmark3"],
    ["POLAND", "Poland"],
  ])("finds %s", async (given, name) => {
    expect(await loadScenario(given)).toEqual(bundledScenario(name));
  });

  test("reads Latin-1 and UTF-8 alike, by name or by a path inside a data folder", async () => {
    for (const data of [folderWith(latin1()), folderWith(written())]) {
      expect(await loadScenario("TINY/skirmish", { data })).toEqual({
        ...tiny,
        name: "tiny/Skirmish",
      });
      expect(await loadScenario(join(data, SCENARIO))).toEqual(tiny);
    }
  });

  test("finds the files that a scenario names beside it", async () => {
    const flat = Object.entries(written()).map(([name, text]) => [
      name.replace(/^\w+\/(tiny\/(?=S))?/, ""),
      text,
    ]);
    expect(await loadScenario(join(folderWith(Object.fromEntries(flat)), "Skirmish"))).toEqual(
      tiny,
    );
  });

  test.each([
    ["pg", true, "(not free)"],
    ["kukgen", false, "(CC BY-SA 3.0)"],
  ])("keeps the terms of %s through renaming and saving", async (set, unfree, terms) => {
    const files = written();
    const data = folderWith({ ...files, [`scenarios/${set}/Skirmish`]: files[SCENARIO] });
    const original = await loadScenario(`${set}/Skirmish`, { data });
    expect(original.credit).toContain(terms);
    const saved = folderWith({ "mine.json": JSON.stringify({ ...original, name: "Mine" }) });
    const copy = await loadScenario(join(saved, "mine.json"));
    expect([copy.credit, isUnfree(copy)]).toEqual([original.credit, unfree]);
  });

  test("reads no file outside the scenario's folder and the data folders", async () => {
    const texts = written();
    texts[SCENARIO] = texts[SCENARIO].replace("tiny.ndb", "../../private");
    const data = folderWith({ ...texts, private: "secret" });
    await expect(loadScenario("tiny/Skirmish", { data })).rejects.toThrow(
      'cannot find "../../private"',
    );
  });

  test("reads JSON under any file name", async () => {
    const folder = folderWith({ saved: `\uFEFF${JSON.stringify(tiny)}` });
    expect(await loadScenario(join(folder, "saved"))).toEqual(tiny);
  });

  test.each([
    ["Benchmrk2", "unknown_scenario", '(nearest: "Benchmark2", '],
    ["skirmish", "unknown_scenario", '(nearest: "tiny/Skirmish", '],
    ["gone.json", "unknown_scenario", "there is no scenario file gone.json"],
    ["pg/Poland", "missing_data", "lgeneral-bench data import"],
    ["kukgen/Ancona", "missing_data", "apt-get install lgeneral-data"],
  ])("says what to do about %s", async (name, code, message) => {
    await expect(loadScenario(name, { data: folderWith(written()) })).rejects.toMatchObject({
      code,
      message: expect.stringContaining(message),
    });
  });
});

test("the hash follows the content, not the order of keys", () => {
  const reversed = Object.fromEntries(Object.entries(tiny).reverse());
  expect(scenarioHash(reversed)).toBe(scenarioHash(tiny));
  expect(scenarioHash(withAggression(tiny, "red", 2))).not.toBe(scenarioHash(tiny));
});

test("listScenarios tells the playable from the broken and the missing", async () => {
  const data = folderWith({
    ...written(),
    "scenarios/tiny/Torn": "@\nturns",
    "scenarios/tiny/.order": "x",
    "scenarios/tiny/Makefile.am": "SUBDIRS = pg",
    "scenarios/Makefile.in": "SUBDIRS = pg",
    "scenarios/tiny/beside.udb": "x",
  });
  const { scenarios, broken, missing } = await listScenarios({ data });
  expect(scenarios.at(-1)).toMatchObject({
    name: "tiny/Skirmish",
    width: 5,
    turns: 3,
    sides: ["red", "blue"],
  });
  expect(broken).toEqual([{ name: "tiny/Torn", error: expect.stringContaining("Torn:2: ") }]);
  expect(missing.map(({ set }) => set)).toEqual(["kukgen", "pg"]);
});

describe("importGameData", () => {
  test("installs a converted folder or its archive, again and again", async () => {
    const source = folderWith({
      ...latin1(),
      "gfx/unused.bmp": "x",
      "scenarios/tiny/Torn": "@\nturns",
    });
    const data = join(folderWith(), "new");
    for (const given of [source, await archiveOf(source, { prefix: "lgeneral" })]) {
      const report = await importGameData(given, { data });
      expect(report).toMatchObject({
        imported: ["tiny/Skirmish"],
        broken: [{ name: "tiny/Torn" }],
      });
    }
    await importGameData(data, { data });
    rmSync(source, { recursive: true });
    expect(await loadScenario("tiny/Skirmish", { data })).toEqual({
      ...tiny,
      name: "tiny/Skirmish",
    });
    expect(readdirSync(data).sort()).toEqual(["maps", "nations", "scenarios", "units"]);
  });

  test("runs lgc-pg on an archive of the original's files", async (context) => {
    needs(context, "/usr/games/lgc-pg", "lgc-pg");
    const data = folderWith();
    const report = await importGameData(await archiveOf(folderWith(inventedOriginal("pg-data"))), {
      data,
    });
    expect(report.broken).toEqual([]);
    expect(report.imported).toHaveLength(38);
    const poland = await loadScenario("pg/poland", { data });
    const copy = join(
      folderWith({ Mine: readFileSync(join(data, "scenarios/pg/Poland")) }),
      "Mine",
    );
    expect(await loadScenario(copy, { data })).toEqual({
      ...poland,
      name: "pg/Mine",
      points: undefined,
    });
    expect(await loadScenario(join(data, "scenarios/pg/Poland"))).toEqual(poland);
    expect(poland.weather.slice(4, 8)).toEqual(["fair", "r", "clouds", "rain"]);
    expect(poland.victory.conditions.map(({ label }) => label)).toEqual(["major", "minor"]);
    for (const name of report.imported) {
      const { victory } = await loadScenario(name, { data });
      for (const { message, winner } of [...victory.conditions, victory.otherwise]) {
        expect(winner, `${name}: ${message}`).toBe(
          /^Axis.*Victory/.test(message) ? "axis" : "allies",
        );
      }
    }
  }, 120_000);

  test("reports the converter's failure and installs nothing", async (context) => {
    needs(context, "/usr/games/lgc-pg", "lgc-pg");
    const data = join(folderWith(), "new");
    const source = folderWith({ "DAT/panzequp.eqp": "" });
    await expect(importGameData(source, { data })).rejects.toThrow("lgc-pg could not convert");
    expect(existsSync(data)).toBe(false);
  });

  test("extracts no link, and no path that leaves the archive", async () => {
    const source = folderWith({ ...written(), "inner/file": "x" });
    symlinkSync(join(source, SCENARIO), join(source, "scenarios/tiny/Link"));
    const { imported } = await importGameData(await archiveOf(source), { data: folderWith() });
    expect(imported).toEqual(["tiny/Skirmish"]);
    const escaping = await archiveOf(join(source, "inner"), { preservePaths: true }, [
      `../${SCENARIO}`,
    ]);
    await expect(importGameData(escaping, { data: folderWith() })).rejects.toThrow("cannot unpack");
  });

  test("refuses an archive whose download was cut short", async () => {
    const files = Array.from({ length: 300 }, (_, n) => [`scenarios/${n}/${n}`, `${n ** 7}`]);
    const archive = await archiveOf(folderWith(Object.fromEntries(files)));
    truncateSync(archive, statSync(archive).size - 200);
    await expect(importGameData(archive, { data: folderWith() })).rejects.toThrow("cannot unpack");
  });

  test("refuses an oversized archive at the header that says so", async () => {
    const header = new Header({ path: "large", type: "File", size: 2 ** 31, mtime: new Date(0) });
    header.encode();
    const folder = folderWith({ "large.tar": header.block });
    await expect(importGameData(join(folder, "large.tar"), { data: folder })).rejects.toThrow(
      "more than 50000 files or 1 GiB",
    );
  });

  test.each([
    ["missing", "there is no file or folder"],
    ["notes.txt", "cannot unpack"],
    ["empty", "holds no game data"],
    ["torn", "holds no valid scenario"],
  ])("refuses %s", async (name, message) => {
    const folder = folderWith({
      "notes.txt": "hello",
      "empty/a": "",
      "torn/scenarios/Torn": "@\nturns",
    });
    await expect(importGameData(join(folder, name), { data: folderWith() })).rejects.toThrow(
      message,
    );
  });
});
