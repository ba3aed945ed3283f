/** Shared by every package. Workspace imports resolve to source, so tests need no library build. */
import { defineConfig } from "vitest/config";

export default defineConfig({
  ssr: { resolve: { conditions: ["@lgeneral-bench/source", "node"] } },
  test: { testTimeout: 60_000, hookTimeout: 60_000 },
});
