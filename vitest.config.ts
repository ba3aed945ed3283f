/**
 * For all the tests at once, or for those of the package that vitest is started in. Workspace
 * imports resolve to source, so only the tests of the command and the app need a build.
 */
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defaultExclude, defineConfig } from "vitest/config";
import { BaseSequencer, type Reporter, type TestSpecification } from "vitest/node";

/** It needs a model and minutes of a core, so it runs only in its own mode. */
const REAL_SERVER = "**/real-server.test.ts";

/** Says which extra a skipped test lacks. Under `LGENERAL_TEST_ALL`, a skip fails the run. */
const skips: Reporter = {
  onTestCaseResult(test) {
    const result = test.result();
    if (result.state !== "skipped") return;
    if (result.note) console.warn(`Skipped "${test.name}": ${result.note}`);
    if (process.env.LGENERAL_TEST_ALL) process.exitCode = 1;
  },
};

/** The files that start other programs take longest. They go first, so that no core ends up idle. */
class LongFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isLong = ({ moduleId }: TestSpecification): number =>
      Number(/\/(e2e|engine|apps\/\w+)\/test\//.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isLong(b) - isLong(a));
  }
}

export default defineConfig(({ mode }) => ({
  ssr: { resolve: { conditions: ["@lgeneral-bench/source", "node"] } },
  test: {
    ...(mode === "real-server"
      ? { include: [REAL_SERVER] }
      : { exclude: [...defaultExclude, REAL_SERVER, "bundle"] }),
    // A worker loads each module once for all its files, so a hook belongs in a test file.
    isolate: false,
    setupFiles: fileURLToPath(new URL("vitest.setup.ts", import.meta.url)),
    // Many tests wait on a timer or another process, so one more worker fills the gaps.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: LongFirst },
    testTimeout: 60_000,
    hookTimeout: 60_000,
    reporters: ["default", skips],
  },
}));
