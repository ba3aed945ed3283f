/** The test of real model servers needs a model and minutes of a core, so it runs only in its own mode. */
import { defaultExclude, defineConfig, mergeConfig } from "vitest/config";
import shared from "../vitest.config.js";

const REAL_SERVER = "test/real-server.test.ts";

export default defineConfig(({ mode }) =>
  mergeConfig(shared, {
    test:
      mode === "real-server"
        ? { include: [REAL_SERVER] }
        : { exclude: [...defaultExclude, REAL_SERVER] },
  }),
);
