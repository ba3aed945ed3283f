import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { findEngine, playerVersions } from "@lgeneral-bench/launcher";
import { expect, onTestFinished, test, vi } from "vitest";
import { readResults, runSuite, verifyFolder } from "../src/index.js";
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
