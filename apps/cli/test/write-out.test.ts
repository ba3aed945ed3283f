import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { writeOut } from "../src/actions/write-out.js";

async function* pieces(text, error = undefined) {
  yield text;
  if (error) throw error;
}

test("an export that fails half way leaves the earlier file as it was", async () => {
  const folder = mkdtempSync(join(tmpdir(), "export-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const out = join(folder, "games.csv");
  await writeOut(out, pieces("first"));
  await writeOut(out, pieces("second"));
  await expect(writeOut(out, pieces("half", new Error("torn")))).rejects.toThrow("torn");
  expect([readdirSync(folder), readFileSync(out, "utf8")]).toEqual([["games.csv"], "second"]);
});
