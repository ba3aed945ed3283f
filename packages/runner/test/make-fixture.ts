/**
 * Writes the results folder that every later version must open: `npm run fixture`.
 * Once a format has been released, keep its folder and add another.
 */
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { startMock } from "@lgeneral-bench/models/mock";
import { folderPaths, runSuite, serverSchema, suiteFromFlags } from "../src/index.js";

const dir = fileURLToPath(new URL("fixtures/format-1", import.meta.url));
const mock = await startMock();
rmSync(dir, { recursive: true, force: true });
await runSuite({
  dir,
  servers: [serverSchema.parse({ name: "mock", kind: "openai", base_url: mock.url })],
  suite: suiteFromFlags({ model: ["mock/scripted", "dummy/dummy"], track: ["L1"], nArena: 1 }),
});
rmSync(folderPaths(dir).live, { recursive: true });
await mock.close();
