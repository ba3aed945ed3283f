import { cpSync, existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { appendLines } from "@lgeneral-bench/core/line-files";
import { dummyAgent, scriptedReply } from "@lgeneral-bench/harness";
import { buildBoard } from "@lgeneral-bench/scorer";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { LineReader } from "../src/folder/lines.js";
import { Presence } from "../src/folder/presence.js";
import {
  control,
  gamePaths,
  mergeFolders,
  readRecord,
  readResults,
  readStatus,
  readTranscript,
  readTurns,
  readUsage,
  runSuite,
  verifyFolder,
} from "../src/index.js";
import {
  expectEachReplyLoggedOnce,
  IMPATIENT,
  mockServer,
  scoredGames,
  scratch,
  shortSuite,
} from "./support.js";

const edit = (path, change) => writeFileSync(path, change(readFileSync(path, "utf8")));

describe("a file of lines", () => {
  it("keeps every whole line, wherever a write was cut", () => {
    const path = join(scratch(), "lines.jsonl");
    const schema = z.object({ text: z.string() });
    const lines = fc.array(fc.record({ text: fc.string({ unit: "grapheme" }) }), { minLength: 1 });
    const property = fc.property(lines, fc.nat(), (values, place) => {
      const bytes = Buffer.from(values.map((value) => `${JSON.stringify(value)}\n`).join(""));
      const cut = place % (bytes.length + 1);
      writeFileSync(path, bytes.subarray(0, cut));
      const reader = new LineReader(path, schema);
      const before = [...reader.read()];
      appendLines(path, [{ text: "next" }]);
      const whole =
        bytes
          .subarray(0, cut + 1)
          .toString()
          .split("\n").length - 1;
      expect([...before, ...reader.read()]).toEqual([...values.slice(0, whole), { text: "next" }]);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("claims", () => {
  it("never go to two commands at once, and are free when one leaves", async () => {
    const dir = scratch();
    const commands = await Promise.all([1, 2, 3].map(() => Presence.enter(dir)));
    let [inside, most] = [0, 0];
    const work = async () => {
      most = Math.max(most, ++inside);
      await new Promise(setImmediate);
      inside--;
    };
    await Promise.all(
      commands.flatMap((command) => Array.from({ length: 10 }, () => command.exclusively(work))),
    );
    expect(most).toBe(1);
    const wants = [{ resource: "game", limit: 1 }];
    expect((await commands[0].claim(wants)).taken).toBeUndefined();
    expect((await commands[1].claim(wants)).taken).toBe("game");
    await commands[0].leave();
    expect((await commands[1].claim(wants)).taken).toBeUndefined();
    await Promise.all(commands.slice(1).map((command) => command.leave()));
  });
});

describe("a damaged folder", () => {
  const suite = shortSuite(["dummy/dummy"]);

  it("has a torn last line set aside with a message, and its game scored again from the record", async () => {
    const dir = scratch();
    await runSuite({ dir, suite });
    const before = scoredGames(dir);
    edit(join(dir, "results.jsonl"), (text) => text.slice(0, -40));
    const notices = [];
    await runSuite({
      dir,
      suite,
      onEvent: (event) => event.type === "notice" && notices.push(event.message),
    });
    expect(notices).toEqual([expect.stringMatching(/torn.*results\.jsonl\.torn/)]);
    expect(readFileSync(join(dir, "results.jsonl.torn"), "utf8")).toMatch(/^\{"format":1/);
    expect(scoredGames(dir)).toEqual(before);
  });

  it("has lines that a power cut has zeroed set aside, and their games scored again", async () => {
    const dir = scratch();
    const more = shortSuite(["dummy/dummy"], 2);
    await runSuite({ dir, suite: more });
    const before = scoredGames(dir);
    const path = join(dir, "results.jsonl");
    const bytes = readFileSync(path);
    const end = bytes.indexOf("\n");
    writeFileSync(path, bytes.fill(0, end - 100, end + 100));
    const warnings = [];
    expect(readResults(dir, { warn: (message) => warnings.push(message) })).toHaveLength(2);
    expect((await runSuite({ dir, suite: more })).played).toBe(2);
    expect(warnings).toEqual([expect.stringMatching(/results\.jsonl, line 1 is torn/)]);
    expect(scoredGames(dir)).toEqual(before);
    expect((await verifyFolder({ dir })).failures).toEqual([]);
  });

  it("goes on after a power cut, however much of each file reached the disk", async () => {
    const { server } = await mockServer("mock");
    const options = {
      servers: [server],
      suite: shortSuite(["mock/m"], 1, { side: "axis", turn_limit: 3 }),
    };
    const calm = scratch();
    const [game] = (await runSuite({ ...options, dir: calm })).results;
    const damage = fc.record({
      share: fc.oneof(fc.constantFrom(0, 100), ...Array(3).fill(fc.integer({ min: 40, max: 99 }))),
      rest: fc.constantFrom("missing", "zeros", "hole"),
    });
    const spoil = (path, { share, rest }) => {
      const bytes = readFileSync(path);
      const at = Math.floor((bytes.length * share) / 100);
      const end = rest === "hole" ? Math.min(bytes.length, at + 512) : bytes.length;
      writeFileSync(path, rest === "missing" ? bytes.subarray(0, at) : bytes.fill(0, at, end));
    };
    const property = fc.asyncProperty(damage, damage, damage, async (record, transcript, usage) => {
      const dir = scratch();
      cpSync(calm, dir, { recursive: true });
      rmSync(join(dir, "results.jsonl"));
      spoil(gamePaths(dir, game).record, record);
      spoil(gamePaths(dir, game).transcript, transcript);
      spoil(join(dir, "usage.jsonl"), usage);
      const kept = readFileSync(gamePaths(dir, game).record, "utf8")
        .split("\0")[0]
        .split("\n")
        .slice(0, -1)
        .join("\n");

      const { results } = await runSuite({ ...options, dir });
      expect(results).toMatchObject([{ id: game.id, status: "finished" }]);
      expect(readFileSync(gamePaths(dir, game).record, "utf8").slice(0, kept.length)).toBe(kept);
      expect((await verifyFolder({ dir })).failures).toEqual([]);
      const logged = readUsage(dir).flatMap(({ reply }) => reply ?? []);
      expect(logged).toEqual([...new Set(logged)]);
      expect(logged).toEqual(
        expect.arrayContaining(readTranscript(dir, game).replies.map(({ id }) => id)),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 15, endOnFailure: true });
  }, 120_000);

  it("has any other bad line named, and left as it is", async () => {
    const dir = scratch();
    await runSuite({ dir, suite });
    const path = join(dir, "results.jsonl");
    edit(path, (text) => text.replace("\n", "\n\nnot json\n"));
    await expect(runSuite({ dir, suite })).rejects.toThrow(
      /results\.jsonl, line 3: it is not JSON/,
    );
    edit(path, (text) => text.replace("not json", '{"format":2}'));
    await expect(readStatus(dir)).rejects.toThrow(/line 3 has format 2.*Upgrade/);
    edit(path, (text) => text.replaceAll("\n", "\r"));
    await expect(runSuite({ dir, suite })).rejects.toThrow(/line 3 has format 2/);
  });

  it("reads the same after an editor has saved it", async () => {
    const dir = scratch();
    await runSuite({ dir, suite });
    const before = readResults(dir);
    edit(
      join(dir, "results.jsonl"),
      (text) => `\uFEFF${text.trimEnd().replaceAll("\n", "\r\n\r\n")}`,
    );
    expect((await runSuite({ dir, suite: shortSuite(["dummy/dummy"], 2) })).played).toBe(2);
    expect(readResults(dir).slice(0, 2)).toEqual(before);
  });

  it("gets the usage that a killed command did not log, and pays for nothing again", async () => {
    const dir = scratch();
    const { mock, server } = await mockServer("box");
    const options = { dir, servers: [server], suite: shortSuite(["box/m"]) };
    await runSuite(options);
    const calls = mock.count;
    rmSync(join(dir, "results.jsonl"));
    edit(join(dir, "usage.jsonl"), (text) => text.slice(0, text.length / 2));
    await runSuite(options);
    expectEachReplyLoggedOnce(dir);
    expect(mock.requests.slice(calls).every(({ isCheck }) => isCheck)).toBe(true);
  });

  it.runIf(existsSync("/dev/full"))(
    "stops on a full disk, and goes on once there is room",
    async () => {
      const dir = scratch();
      const { server } = await mockServer("box");
      const options = { dir, servers: [server], suite: shortSuite(["box/m"]) };
      symlinkSync("/dev/full", join(dir, "results.jsonl"));
      await expect(runSuite(options)).rejects.toMatchObject({ code: "disk_full" });
      rmSync(join(dir, "results.jsonl"));
      expect((await runSuite(options)).state).toBe("done");
      expectEachReplyLoggedOnce(dir);
    },
  );
});

describe("merging", () => {
  it("joins shards into what one run gives, once", async () => {
    const [whole, merged, ...shards] = [scratch(), scratch(), scratch(), scratch()];
    const options = { suite: shortSuite(["dry-run/scripted", "bot/cpu"]) };
    await runSuite({ ...options, dir: whole });
    for (const [at, dir] of shards.entries())
      await runSuite({ ...options, dir, shard: { index: at + 1, count: 2 } });
    expect(await mergeFolders(merged, shards)).toMatchObject({ games: 4, results: 4, runs: 2 });
    expect(await mergeFolders(merged, [...shards, merged])).toEqual({
      games: 0,
      results: 0,
      usage: 0,
      runs: 0,
    });
    expect(scoredGames(merged)).toEqual(scoredGames(whole));
    expectEachReplyLoggedOnce(merged);
    expect((await verifyFolder({ dir: merged })).failures).toEqual([]);
  });

  it("is asked for by verify while a shard is missing", async () => {
    const [dir, suite] = [scratch(), shortSuite(["bot/cpu"])];
    await runSuite({ dir, suite, shard: { index: 2, count: 2 } });
    expect((await verifyFolder({ dir })).failures).toEqual([
      { code: "missing", message: expect.stringContaining("holds only 2/2") },
    ]);
    await runSuite({ dir, suite });
    expect((await verifyFolder({ dir })).failures).toEqual([]);
  });

  it("goes on with a merged run only when it is named", async () => {
    const [theirs, done, dir] = [scratch(), scratch(), scratch()];
    const { server } = await mockServer("box", { reply: () => ({ status: 402 }) });
    await runSuite({
      dir: theirs,
      servers: [server],
      suite: shortSuite(["box/m"], 1),
      ...IMPATIENT,
    });
    await runSuite({ dir: done, suite: shortSuite(["bot/cpu"], 1) });
    const [{ id }] = await readStatus(theirs);
    await mergeFolders(dir, [theirs, done]);
    expect((await readStatus(dir)).map(({ state }) => state).sort()).toEqual(["cancelled", "done"]);
    expect(await control({ dir, command: "resume" })).toEqual([]);
    expect(await control({ dir, command: "resume", target: id })).toMatchObject([{ run: id }]);
  });

  it("takes the copy of a game that has got further", async () => {
    const [behind, ahead] = [scratch(), scratch()];
    let answers = 3;
    const { server } = await mockServer("box", {
      reply: () => (answers-- > 0 ? undefined : { status: 402 }),
    });
    const options = {
      servers: [server],
      suite: shortSuite(["box/m"], 1, { side: "axis" }),
      ...IMPATIENT,
    };
    await runSuite({ ...options, dir: behind });
    cpSync(behind, ahead, { recursive: true });
    answers = Infinity;
    await runSuite({ ...options, dir: ahead });
    await mergeFolders(behind, [ahead]);
    expect(readResults(behind)).toEqual(readResults(ahead));
    expect(readUsage(behind)).toEqual(readUsage(ahead));
    expect(scoredGames(behind)).toEqual(scoredGames(ahead));
  });

  it("refuses two different games under one id, and changes nothing", async () => {
    const [a, b, merged] = [scratch(), scratch(), scratch()];
    const mover = () => ({
      async playTurn(turn) {
        const messages = [turn.prompt, turn.opening()].map((text) => ({ role: "user", text }));
        await turn.call("act", scriptedReply(messages).arguments);
        await turn.call("end_turn");
      },
    });
    const suite = shortSuite([], 1, { side: "axis" });
    const { results } = await runSuite({
      dir: a,
      suite,
      agents: [{ model: "m", createAgent: dummyAgent }],
    });
    await runSuite({ dir: b, suite, agents: [{ model: "m", createAgent: mover }] });
    await expect(mergeFolders(merged, [a, b])).rejects.toThrow(results[0].id);
    expect([readResults(merged), existsSync(join(merged, "games"))]).toEqual([[], false]);
    await expect(mergeFolders(merged, [join(a, "nowhere")])).rejects.toMatchObject({ usage: true });
  });
});

it("an id cannot lead out of the folder", () => {
  expect(() => gamePaths("results", "../x")).toThrow(/not the id/);
});

it("the folder of format 1 opens", async () => {
  const dir = fileURLToPath(new URL("fixtures/format-1", import.meta.url));
  const results = readResults(dir);
  expect(results).toHaveLength(4);
  for (const result of results) {
    expect(readRecord(dir, result).result).toMatchObject(result.result);
    expect(readTurns(dir, result)).toHaveLength(result.metrics.turns);
  }
  expect(readUsage(dir).length).toBeGreaterThan(10);
  expect(await readStatus(dir)).toMatchObject([{ state: "done", counts: { scored: 4 } }]);
  expect(buildBoard(results).entries.map(({ model }) => model)).toContain("mock/scripted");
  expect((await verifyFolder({ dir })).failures).toEqual([]);
});
