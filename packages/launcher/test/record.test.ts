import { appendFileSync, chmodSync, readFileSync, writeFileSync } from "node:fs";
import { parseRecord } from "@lgeneral-bench/client";
import { expect, test, vi } from "vitest";
import { findEngine, playBuiltIn, RULES_VERSION, replayRecords, simulate } from "../src/index.js";
import { call, END_TURN, launch, playRandomly, scratchFile } from "./support/play.js";
import { theatre } from "./support/theatre.js";

const read = (path) => readFileSync(path, "utf8");
const BOTS = { scenario: theatre(), controls: ["random", "cpu"], seed: 7 };

async function recordedGame(options = {}) {
  const record = scratchFile();
  const engine = await launch({ record, ...options });
  const played = await playRandomly(engine, 1);
  await engine.stop();
  return { record, played, text: read(record) };
}

test("the same seed and orders give the same record, and another seed gives other hashes", async () => {
  const [first, second, other] = await Promise.all([1, 1, 2].map((seed) => recordedGame({ seed })));
  expect(second.text).toBe(first.text);
  const lastHash = ({ text }) => parseRecord(text).steps.at(-1).hash;
  expect(lastHash(other)).not.toBe(lastHash(first));
});

test("a game is the same whether it is served, played or simulated", async () => {
  const [served, played] = [scratchFile(), scratchFile()];
  await launch({ ...BOTS, record: served });
  const { result, orders, hash } = await playBuiltIn({ ...BOTS, record: played });
  expect(read(played)).toBe(read(served));
  expect(parseRecord(read(played)).steps).toHaveLength(orders);
  const simulation = await simulate({ ...BOTS, seed: 6, games: 2 });
  expect(simulation.games).toBe(2);
  expect(simulation.results[1]).toEqual({ ...result, seed: 7, orders, hash });
});

test("a game that is killed and restarted goes on with the same replies", async () => {
  const whole = await recordedGame();
  const record = scratchFile();
  let engine = await launch({ record });
  for (const [index, { action, reply }] of whole.played.entries()) {
    if (index % 15 === 14) {
      const paths = ["/state", "/state?since=3", "/healthz"];
      const ask = () => Promise.all(paths.map((path) => call(engine, "red", path)));
      const before = await ask();
      process.kill(engine.pid, "SIGKILL");
      expect((await engine.exited).error.code).toBe("engine_died");
      appendFileSync(record, '{"side":"red","action":{"type":"end_');
      const { tokens } = engine;
      engine = await launch({ record, tokens });
      expect(engine.tokens).toEqual(tokens);
      expect(await ask()).toEqual(before);
    }
    expect((await engine.client("red").act(action)).data).toEqual(reply);
  }
  expect(read(record)).toBe(whole.text);
});

test("a record cut at any byte, even within a built-in player's turn, grows back the same", async () => {
  const record = scratchFile();
  await playBuiltIn({ ...BOTS, record });
  const whole = readFileSync(record);
  const header = whole.indexOf("\n");
  const cuts = [
    0,
    9,
    header,
    header + 1,
    header + 9,
    whole.length >> 1,
    whole.length - 2,
    whole.length - 1,
    whole.length,
  ];
  for (const cut of cuts) {
    for (const zeros of whole[cut] === 10 ? [0] : [0, 100]) {
      writeFileSync(record, Buffer.concat([whole.subarray(0, cut), Buffer.alloc(zeros)]));
      await playBuiltIn({ ...BOTS, record });
      expect(readFileSync(record).equals(whole), `cut at ${cut}, ${zeros} zeros`).toBe(true);
    }
  }
});

test("a file that holds anything else is refused and left as it is", async () => {
  const record = scratchFile();
  await playBuiltIn({ ...BOTS, record });
  const text = read(record);
  for (const [change, message] of [
    [{ seed: 8 }, /another seed/],
    [{ scenario: theatre({ turns: 9 }) }, /another scenario/],
    [{ controls: ["cpu", "cpu"] }, /another set of controls/],
  ]) {
    await expect(playBuiltIn({ ...BOTS, record, ...change })).rejects.toMatchObject({
      code: "record_mismatch",
      message,
    });
    expect(read(record)).toBe(text);
  }
  for (const notes of [
    "my notes",
    "my notes\n",
    '{"format":1}',
    text.replace('"hash":"', '"hash":"0'),
  ]) {
    writeFileSync(record, notes);
    await expect(playBuiltIn({ ...BOTS, record })).rejects.toThrow(record);
    expect(read(record)).toBe(notes);
  }
});

test("two engines never share a record", async () => {
  const record = scratchFile();
  await launch({ record });
  await expect(launch({ record })).rejects.toMatchObject({ code: "record_locked" });
});

test("a write that fails stops the game, which then goes on from its record", async () => {
  const whole = await recordedGame();
  const [record, limited] = [scratchFile(), scratchFile("engine")];
  const blocks = Math.floor(whole.text.length / 2 / 512);
  writeFileSync(limited, `#!/bin/sh\nulimit -f ${blocks}\nexec "${findEngine()}" "$@"\n`);
  chmodSync(limited, 0o755);
  vi.stubEnv("LGENERAL_ENGINE", limited);
  const engine = await launch({ record }).finally(vi.unstubAllEnvs);

  await expect(playRandomly(engine, 1)).rejects.toMatchObject({ code: "record_failed" });
  expect((await engine.exited).error).toMatchObject({
    code: "record_failed",
    message: expect.stringContaining(record),
  });
  expect(whole.text.startsWith(read(record))).toBe(true);
  await playRandomly(await launch({ record }), 2);
  expect(await replayRecords([record])).toMatchObject([{ ok: true, result: { turn: 8 } }]);
});

async function replayTexts(texts) {
  const paths = texts.map((text) => {
    const path = scratchFile();
    writeFileSync(path, text);
    return path;
  });
  return replayRecords(paths);
}

test("replay names the first line that the rules do not give", async () => {
  const { text } = await recordedGame();
  const lines = text.trimEnd().split("\n");
  const find = (pattern) => lines.findIndex((line, index) => index > 0 && pattern.test(line));
  const edited = (index, edit) => {
    const line = JSON.parse(lines[index]);
    edit(line);
    return [`${lines.with(index, JSON.stringify(line)).join("\n")}\n`, index + 1];
  };
  const move = find(/^{"side":"red","action":{"type":"move"/);
  const cpuMove = find(/^{"side":"blue","action":{"type":"move"/);
  const last = lines.length - 1;
  const cases = [
    ["illegal_order", ...edited(move, (step) => step.action.to.fill(0))],
    ["illegal_order", ...edited(move, (step) => Object.assign(step, { side: "blue" }))],
    ["wrong_order", ...edited(cpuMove, (step) => Object.assign(step, { action: END_TURN }))],
    ["wrong_hash", ...edited(move, (step) => Object.assign(step, { hash: "0" }))],
    ["wrong_view", ...edited(move, (step) => step.views.red.events.pop())],
    ["wrong_view", ...edited(move, (step) => step.views.spectator.units[0].strength++)],
    ["wrong_view", ...edited(0, (header) => header.views.red.units.pop())],
    ["wrong_result", ...edited(last, (step) => Object.assign(step.result, { winner: null }))],
    [
      "wrong_result",
      ...edited(move, (step) => Object.assign(step, { result: JSON.parse(lines[last]).result })),
    ],
    ["record_rules", ...edited(0, (header) => header.rules_version++)],
    ["record_format", ...edited(0, (header) => header.format++)],
    ["bad_record", ...edited(0, (header) => Object.assign(header, { seed: undefined }))],
    ["bad_record", `${lines.with(5, lines[5].slice(0, -9)).join("\n")}\n`, 6],
    ["illegal_order", `${text}${lines[last]}\n`, last + 2],
    ["bad_record", "", 0],
  ];
  const replays = await replayTexts(cases.map(([, forged]) => forged));
  expect(replays).toMatchObject(
    cases.map(([code, , line]) => ({ ok: false, error: { code, line } })),
  );
  expect(await replayRecords([scratchFile()])).toMatchObject([
    { error: { code: "record_unreadable" } },
  ]);
});

test("a record that was saved again by other tools replays the same", async () => {
  const { text } = await recordedGame();
  const reversed = (line) =>
    JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(line)).reverse()));
  const variants = [
    `\ufeff${text.replaceAll("\n", "\r\n\r\n")}`,
    text.trimEnd(),
    text.replace(/.+/g, reversed),
  ];
  const [clean, ...others] = await replayTexts([text, ...variants]);
  expect(clean).toMatchObject({ ok: true, controls: { red: "remote", blue: "cpu" } });
  expect(others).toEqual(variants.map(() => clean));
  for (const variant of variants) expect(parseRecord(variant)).toEqual(parseRecord(text));
  expect(await replayTexts([text.slice(0, -9)])).toMatchObject([
    { ok: true, result: null, orders: clean.orders - 1 },
  ]);
});

test("RULES_VERSION is the engine's", async () => {
  const record = scratchFile();
  await playBuiltIn({ ...BOTS, record });
  expect(parseRecord(read(record)).header.rules_version).toBe(RULES_VERSION);
});

test("the fuzzers start from the scenario of these tests", async () => {
  await expect(`${JSON.stringify(theatre())}\n`).toMatchFileSnapshot(
    "../../../engine/fuzz/fixtures/theatre.json",
  );
});
