/** Runs the tests that are written in C, as `make test` does, beside all the others. */
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { test } from "vitest";

test("the tests in C pass", { timeout: 300_000 }, async () => {
  const cwd = new URL("..", import.meta.url);
  const { stdout } = await promisify(execFile)("make", ["-s", "-j2", "test"], { cwd });
  console.log(stdout.trimEnd().split("\n").at(-1));
});
