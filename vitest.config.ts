/** Shared by every package. Workspace imports resolve to source, so tests need no library build. */
import { defineConfig } from "vitest/config";
import type { Reporter } from "vitest/node";

/** The default reporter counts skipped tests, but does not say which extra they lack. */
const whySkipped: Reporter = {
  onTestCaseResult(test) {
    const result = test.result();
    if (result.state === "skipped" && result.note)
      console.warn(`Skipped "${test.name}": ${result.note}`);
  },
};

export default defineConfig({
  ssr: { resolve: { conditions: ["@lgeneral-bench/source", "node"] } },
  test: { testTimeout: 60_000, hookTimeout: 60_000, reporters: ["default", whySkipped] },
});
