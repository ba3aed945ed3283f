import { existsSync } from "node:fs";
import { join } from "node:path";
import { dataFolders } from "@lgeneral-bench/scenarios/node";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { checkCpu } from "./cpu.js";
import { checkRules } from "./rules.js";
import { buildReplayer, ENGINE, readTrace, runReplayer } from "./trace.js";

const FIXTURES = join(ENGINE, "conformance/fixtures");
const installed = dataFolders().some((folder) => existsSync(join(folder, "scenarios/kukgen")));
const skipped = !installed;
if (skipped) console.warn("Skipping the traces: they need `apt-get install lgeneral-data`.");

/** Changes the last record that fits, and gives the replayer's report and that record's line. */
async function tampered(fits, change) {
  const trace = readTrace(FIXTURES, "Bosnia-1.jsonl.gz");
  const records = trace.text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  const index = records.findLastIndex(fits);
  change(records[index], records);
  const text = `${records.map((record) => JSON.stringify(record)).join("\n")}\n`;
  return { line: index + 1, report: await runReplayer({ ...trace, text }) };
}

async function printed(check) {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  const passed = await check();
  const text = log.mock.calls.join("\n");
  log.mockRestore();
  return { passed, text };
}

describe.skipIf(skipped)("the original's traces", () => {
  beforeAll(buildReplayer, 300_000);

  test("match the rules", async () => {
    const { passed, text } = await printed(() => checkRules(FIXTURES));
    expect(text).toContain("8 traces match, 0 differ, 2 skipped");
    expect(passed).toBe(true);
  });

  test("agree with the cpu player, but for the original's cheats and slips", async () => {
    const { passed, text } = await printed(() => checkCpu(FIXTURES, false));
    expect(text).toContain("In all: 420 of 428 orders the same");
    expect(text).toContain(" 0 unexplained");
    expect(passed).toBe(true);
  });

  const attack = (record) => record.a === "attack" && record.d.units?.length > 0;
  const query = (record) => record.q === "unit" && record.moves.length > 0;
  const state = (record) => record.when === "turn";
  test.each([
    ["the next draw", attack, (record) => record.draws[0][0]++],
    ["the number of draws", attack, (record) => record.draws.push([6, 1])],
    ["a unit", attack, (record) => record.d.units[0][10]++],
    ["a unit", (record) => record.a === "move", (record) => delete record.d.units],
    ["a flag", state, (record) => record.flags[0][5]++],
    ["the sides", state, (record) => record.sides[0][0]++],
    ["the order of the roster", state, (record) => record.units.reverse()],
    ["moves", query, (record) => record.moves.pop()],
    [
      "targets",
      (record) => record.targets?.length > 0,
      (record) => record.targets[0].losses[0][1]++,
    ],
    ["rows", (record) => record.q === "sees", (record) => record.rows.reverse()],
    ["legal", (record) => record.legal, (record) => record.legal.pop()],
    [
      "result",
      (record) => record.t === "result",
      (record) => Object.assign(record, { result: "x" }),
    ],
  ])("fail where they are tampered with: %s", async (what, fits, change) => {
    const { line, report } = await tampered(fits, change);
    expect(report.difference).toMatchObject({ line, what });
  });

  test.each([
    [252, 3],
    [216, 4],
  ])("tell Bosnia's two guns with the id 461 apart by their price, %i", async (price, ammo) => {
    const { line, report } = await tampered(
      (record) => record.a === "purchase" && record.n === 37,
      (record, records) => {
        const index = records.indexOf(record);
        const sidesOf = (each) => each.d?.sides ?? each.sides;
        const [prestige] = sidesOf(records.slice(0, index).findLast(sidesOf))[1];
        record.type = record.d.units[0][1] = "461";
        record.d.units[0].splice(10, 2, ammo, 0);
        record.d.sides[1][0] = prestige - price;
        records.length = index + 1;
      },
    );
    expect(report.difference).toMatchObject({ line, what: "the last record" });
  });

  test("fail if they stop before the result", async () => {
    const { report } = await tampered(
      () => true,
      (_, records) => records.pop(),
    );
    expect(report.difference.what).toBe("the last record");
  });
});
