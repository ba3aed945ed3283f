import { expect, test } from "vitest";
import { parseTranscript } from "./transcript.js";

const at = { side: "axis", turn: 1, step: 0, time: "2027-01-01T00:00:00.000Z" };
const start = { ...at, type: "start", format: 1, facts: {} };
const message = { ...at, type: "message", kind: "opening", text: "Łódź" };
const lines = (...entries: object[]) =>
  entries.map((entry) => `${JSON.stringify(entry)}\n`).join("");

test("reads a file saved with a BOM, CRLF and blank lines, and leaves out a torn last line", () => {
  const text = `\uFEFF${lines(start, message).replaceAll("\n", "\r\n\r\n")}{"type":"ca`;
  expect(parseTranscript(text).entries).toEqual([start, message]);
});

test("names a bad line and a later format", () => {
  expect(() => parseTranscript(`${lines(start)}oops\n`, "t.jsonl")).toThrow(
    "t.jsonl, line 2: it is not JSON",
  );
  expect(() => parseTranscript(lines({ ...message, text: 1 }))).toThrow(/line 1: "text" is 1/);
  expect(() => parseTranscript(lines({ ...start, format: 2 }))).toThrow(/has format 2/);
});
