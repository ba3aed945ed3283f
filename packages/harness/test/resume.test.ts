import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findEngine, openPool } from "@lgeneral-bench/launcher";
import { scriptedCall } from "@lgeneral-bench/models/mock";
import { expect, onTestFinished, test, vi } from "vitest";
import { GAME_FILES, playGame } from "../src/index.js";
import { arena, mockModel, play, scratch } from "./support.js";

const scenario = arena(2);

/** A model that first says nothing useful, and later makes several calls in one reply. */
function wordy(request) {
  if (request.messages.length === 2) return { reasoning: "Where are they?", text: "Let me see." };
  const asked = { ...request, messages: request.messages.toSpliced(2, 2) };
  return {
    calls: [{ name: "get_state", arguments: { area: [4, 4] } }, scriptedCall(asked)].slice(
      asked.messages.length > 2 ? 1 : 0,
    ),
  };
}

/** A folder that holds the first lines of each file, and half of the next. */
function cutFolder(text, lines: { record: number; transcript: number }) {
  const folder = scratch();
  for (const file of ["record", "transcript"]) {
    const all = text[file].split(/(?<=\n)/);
    const next = all[lines[file]] ?? "";
    writeFileSync(
      join(folder, GAME_FILES[file]),
      all.slice(0, lines[file]).join("") + next.slice(0, next.length >> 1),
    );
  }
  return folder;
}

const counts = ({ axis }) => axis.turns.map(({ seconds, interrupted, ...rest }) => rest);

test("killed after any line of either file, the game goes on as if it had not been", async () => {
  const { mock, agent } = await mockModel(wordy);
  const whole = await play(agent, { scenario });
  const asked = mock.requests.map(({ body }) => body);
  expect(whole.ofType("result").some(({ orders }) => orders > 1)).toBe(true);

  for (const [index, entry] of whole.entries.entries()) {
    const until = whole.entries[index + 1]?.step ?? whole.steps.length;
    for (const step of new Set([entry.step, Math.min(entry.step + 1, until), until])) {
      const folder = cutFolder(whole.text, { record: step + 1, transcript: index + 1 });
      const stored = whole.entries
        .slice(0, index + 1)
        .filter(({ type }) => type === "reply").length;
      mock.requests.length = 0;
      const resumed = await play(agent, { scenario, folder });
      const where = `after entry ${index} (${entry.type}) and step ${step}`;
      expect(resumed.text.record, where).toBe(whole.text.record);
      expect(
        mock.requests.map(({ body }) => body),
        where,
      ).toEqual(asked.slice(stored));
      expect(counts(resumed), where).toEqual(counts(whole));
    }
  }
}, 180_000);

test("after a power cut that costs the record its end, the transcript is wound back to it", async () => {
  const { agent } = await mockModel();
  const whole = await play(agent, { scenario });
  const folder = cutFolder(whole.text, { record: 2, transcript: whole.entries.length });
  const resumed = await play(agent, { scenario, folder });
  expect(resumed.text.record).toBe(whole.text.record);
  expect(counts(resumed)).toEqual(counts(whole));
  expect(resumed.replies.map(({ id }) => id)).toEqual(
    expect.arrayContaining(whole.replies.map(({ id }) => id)),
  );
});

test("after one that costs the transcript its end, the record stands", async () => {
  const { agent } = await mockModel();
  const whole = await play(agent, { scenario });
  const folder = cutFolder(whole.text, { record: whole.steps.length + 1, transcript: 6 });
  const resumed = await play(agent, { scenario, folder });
  expect(resumed.text.record).toBe(whole.text.record);
  expect(resumed.report.result).toEqual(whole.report.result);
});

/** A pool whose engine is started by a script, which notes its process and then does `last`. */
function watchedPool(last = `exec "${findEngine()}" "$@"`) {
  const [script, pids] = ["engine", "pids"].map((name) => join(scratch(), name));
  writeFileSync(script, `#!/bin/sh\necho $$ >> "${pids}"\n${last}\n`, { mode: 0o755 });
  vi.stubEnv("LGENERAL_ENGINE", script);
  const pool = openPool({ engines: 1 });
  onTestFinished(() => pool.close().finally(() => vi.unstubAllEnvs()));
  return { pool, started: () => readFileSync(pids, "utf8").trim().split("\n").map(Number) };
}

test("an engine that is killed is restarted from the record, and no reply is asked for twice", async () => {
  const { mock, agent } = await mockModel();
  const whole = await play(agent, { scenario });
  const { pool, started } = watchedPool();
  const onEvent = ({ type }) =>
    void (type === "reply" && process.kill(started().at(-1), "SIGKILL"));
  const killed = await play(agent, { scenario, pool, onEvent });
  expect(killed.text.record).toBe(whole.text.record);
  expect(started()).toHaveLength(5);
  expect(mock.count).toBe(8);
});

test("an engine that keeps dying is an error, not a score", async () => {
  const { pool } = watchedPool("kill -KILL $$");
  const players = { axis: (await mockModel()).agent };
  const { sides } = await playGame({ scenario, players, pool, folder: scratch() });
  expect(sides.axis).toMatchObject({ status: "error", error: { code: "engine_died" } });
});
