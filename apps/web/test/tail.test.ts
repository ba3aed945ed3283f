import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tail } from "../src/server/tail.js";
import { scratchFolder } from "./support.js";

test("a file read in pieces gives each whole line once, however long", async () => {
  const path = join(scratchFolder(), "lines");
  const lines = [10, 700_000, 2_500_000, 3, 1 << 20, 5].map((length) => "é".repeat(length));
  writeFileSync(path, `${lines.join("\n")}\nhalf a li`);
  const pieces = [tail(path, 0, 1e6)];
  while (pieces.at(-1).more) pieces.push(tail(path, pieces.at(-1).next, 1e6));
  expect(pieces.length).toBeGreaterThan(2);
  expect(pieces.flatMap((piece) => piece.lines).map((line) => line.length)).toEqual(
    lines.map((line) => line.length),
  );

  writeFileSync(path, "anew\n");
  expect(tail(path, pieces.at(-1).next)).toMatchObject({ lines: ["anew"], restarted: true });
});
