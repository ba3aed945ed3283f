/** Shared by every package. Workspace imports resolve to source, so tests need no library build. */
import { defineConfig } from "vitest/config";
import type { Reporter } from "vitest/node";

/** Says which extra a skipped test lacks. Under `LGENERAL_TEST_ALL`, a skip fails the run. */
const skips: Reporter = {
  onTestCaseResult(test) {
    const result = test.result();
    if (result.state !== "skipped") return;
    if (result.note) console.warn(`Skipped "${test.name}": ${result.note}`);
    if (process.env.LGENERAL_TEST_ALL) process.exitCode = 1;
  },
};

export default defineConfig({
  ssr: { resolve: { conditions: ["@lgeneral-bench/source", "node"] } },
  test: { testTimeout: 60_000, hookTimeout: 60_000, reporters: ["default", skips] },
});
