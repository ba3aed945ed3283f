import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { appendLines, endedLines, mendChain } from "./line-files.js";
import { readChain, readLines } from "./lines.js";

const values = [{ town: "Łódź" }, { n: 2 }, { town: "Poznań" }];
const lines = values.map((value) => JSON.stringify(value));

function fileOf(content) {
  const folder = mkdtempSync(join(tmpdir(), "lgeneral-lines-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "a.jsonl"), content);
  return join(folder, "a.jsonl");
}

test.each(["\n", "\r\n", "\r"])(
  "cut at any byte, lines that end in %j lose only the torn one",
  (end) => {
    const bytes = Buffer.from(lines.join(end) + end);
    const path = fileOf("");
    for (let length = 0; length <= bytes.length; length++) {
      const cut = bytes.subarray(0, length);
      const whole = values.filter((_, index) => cut.includes(lines[index]));
      expect(readChain(cut.toString()).lines.map(({ value }) => value)).toEqual(whole);
      writeFileSync(path, cut);
      appendLines(path, [{ n: 4 }]);
      const read = readLines(readFileSync(path, "utf8"));
      expect(read.map(({ value }) => value)).toEqual([...whole, { n: 4 }]);
    }
  },
);

test("a line that is merely wrong is not torn, wherever it stands", () => {
  const read = readLines('\uFEFF{"n":1}\n\n{"n":\nhello');
  expect(read.map(({ number, value, torn }) => [number, value, torn])).toEqual([
    [1, { n: 1 }, false],
    [3, undefined, false],
    [4, undefined, false],
  ]);
});

test("a chain stops at the zeros of a power cut, and what followed is set aside", () => {
  const text = `${lines[0]}\n{"n${"\0".repeat(9)}\n${lines[2]}\n`;
  expect(readChain(text)).toMatchObject({ lines: [{ value: values[0] }], torn: true });
  const path = fileOf(text);
  expect(mendChain(path)).toBe(`${lines[0]}\n`);
  expect(readFileSync(path, "utf8")).toBe(`${lines[0]}\n`);
  expect(readFileSync(`${path}.torn`, "utf8")).toContain(lines[2]);
});

test("a follower gets only lines that have been ended", () => {
  const path = fileOf(lines.join("\n"));
  expect(endedLines(path).toString()).toBe(`${lines[0]}\n${lines[1]}\n`);
  expect(endedLines(path, 0, 1).toString()).toBe(`${lines[0]}\n`);
  expect(endedLines(`${path}.missing`)).toHaveLength(0);
});
