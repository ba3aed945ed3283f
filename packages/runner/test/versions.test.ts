import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PROMPT_HASH } from "@lgeneral-bench/env";
import { findEngine, playerVersions } from "@lgeneral-bench/launcher";
import { expect, onTestFinished, test, vi } from "vitest";
import { gamePaths, readResults, runSuite, verifyFolder } from "../src/index.js";
import { scratch, shortSuite } from "./support.js";

test("a better built-in player has its own games played again, and all earlier ones still verify", async () => {
  const dir = scratch();
  const { models, scenarios } = shortSuite(["dummy/dummy"]);
  const suite = { models, scenarios: [...scenarios, { ...scenarios[0], opponent: "bot/random" }] };
  await runSuite({ dir, suite });

  // The same engine, as a later release would have it.
  const [engine, later] = [findEngine(), join(dir, ".engine")];
  const versions = JSON.stringify({ ...playerVersions(), random: 2 });
  const script = `#!/bin/sh\n[ "$1" = players ] && cat >/dev/null && exec echo '${versions}'\nexec "${engine}" "$@"\n`;
  writeFileSync(later, script, { mode: 0o755 });
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("LGENERAL_ENGINE", later);
  await runSuite({ dir, suite });
  expect(
    readResults(dir)
      .slice(4)
      .map(({ opponent }) => opponent.versions),
  ).toEqual(Array(2).fill({ players: { "bot/random": 2 } }));
  expect((await verifyFolder({ dir })).failures).toEqual([]);

  vi.stubEnv("LGENERAL_ENGINE", engine);
  const { failures } = await verifyFolder({ dir });
  expect(failures.map(({ code }) => code)).toEqual(["wrong_version", "wrong_version"]);
});

test("a game left unfinished under the first prompt fails no folder, and one under today's does", async () => {
  const dir = scratch();
  cpSync(new URL("fixtures/format-1", import.meta.url), dir, { recursive: true });
  const { id } = readResults(dir).find(({ versions }) => versions.prompt);
  const [whole, cut] = [gamePaths(dir, id), gamePaths(dir, "0123456789abcdef")];
  cpSync(whole.folder, cut.folder, { recursive: true });
  writeFileSync(
    cut.record,
    readFileSync(whole.record, "utf8")
      .split(/(?<=\n)/, 3)
      .join(""),
  );
  expect((await verifyFolder({ dir })).failures).toEqual([]);
  const transcript = readFileSync(whole.transcript, "utf8");
  writeFileSync(cut.transcript, transcript.replace("{", `{"prompt":"${PROMPT_HASH}",`));
  expect((await verifyFolder({ dir })).failures).toMatchObject([{ code: "left_out" }]);
});
