/** Scratch folders, mock servers and small suites for the tests. */
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serverSchema } from "@lgeneral-bench/models/internal";
import { type MockOptions, startMock } from "@lgeneral-bench/models/mock";
import { expect, onTestFinished, vi } from "vitest";
import { gamePaths, readResults, readTranscript, readUsage, type Server } from "../src/index.js";

/** An empty folder. The user's own settings and state are kept out of the test too. */
export function scratch() {
  const dir = mkdtempSync(join(tmpdir(), "runner-test-"));
  vi.stubEnv("LGENERAL_BENCH_CONFIG", join(dir, ".config"));
  vi.stubEnv("XDG_STATE_HOME", join(dir, ".state"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

export async function mockServer(name: string, options: MockOptions = {}, fields: object = {}) {
  const mock = await startMock(options);
  onTestFinished(() => mock.close());
  const server: Server = serverSchema.parse({
    name,
    kind: "openai",
    base_url: mock.url,
    ...fields,
  });
  return { mock, server };
}

/** Two short games for each model and seed. */
export function shortSuite(models: string[], seeds = 1, item: object = {}) {
  return {
    models: models.map((model) => ({ model })),
    scenarios: [{ scenario: "Benchmark", seeds, turn_limit: 2, ...item }],
  };
}

export const IMPATIENT = { patience: { retries: 0, retry_seconds: 0 } };

export function until(condition: () => unknown) {
  return vi.waitUntil(condition, { timeout: 50_000, interval: 20 });
}

/** A door that a mock's replies wait at. */
export function door() {
  let open = () => {};
  const opened = new Promise<undefined>((resolve) => {
    open = () => resolve(undefined);
  });
  return { open, opened };
}

/** By id, what must not depend on how a run was disturbed. */
export function scoredGames(dir: string) {
  const scored = readResults(dir).filter(({ outcome }) => outcome !== null);
  const games = scored.map((row) => [
    row.id,
    row.status,
    row.points,
    row.result,
    createHash("sha256")
      .update(readFileSync(gamePaths(dir, row).record))
      .digest("hex"),
  ]);
  return games.sort(([a], [b]) => String(a).localeCompare(String(b)));
}

export function expectEachReplyLoggedOnce(dir: string) {
  const records = new Set(readResults(dir).map(({ id, record }) => record ?? id));
  const stored = [...records].flatMap((id) =>
    readTranscript(dir, id).replies.map((reply) => reply.id),
  );
  expect(stored.length).toBeGreaterThan(0);
  expect(
    readUsage(dir)
      .flatMap(({ reply }) => reply ?? [])
      .sort(),
  ).toEqual(stored.sort());
}
