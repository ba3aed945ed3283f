import { expect, test } from "vitest";
import { parseRecord, positionAt } from "./index.js";

const progress = { turn: 1, phase: "play", to_move: "red", weather: "fair" };
const unit = (at, layer = "ground") => ({ at, layer, side: "red", type: "tank", strength: 10 });
const header = {
  format: 1,
  seed: 1,
  controls: {},
  scenario: { map: { width: 3, height: 2 } },
  hash: "a",
  progress,
  views: { red: { prestige: 5, units: [unit([1, 1], "air"), unit([2, 0])], seen: { 1: "011" } } },
};
const step = {
  side: "red",
  action: { type: "move", unit: [2, 0], to: [1, 1] },
  hash: "b",
  progress,
  views: { red: { gone: [{ at: [2, 0], layer: "ground" }], units: [unit([1, 1])] } },
};
const text = `${JSON.stringify(header)}\n${JSON.stringify(step)}\n`;

test("a record folds into each viewer's own position, in map order", () => {
  const record = parseRecord(text);
  expect(positionAt(record, "red", 0)).toMatchObject({ step: 0, units: header.views.red.units });
  expect(positionAt(record, "red")).toMatchObject({
    step: 1,
    prestige: 5,
    units: [unit([1, 1]), unit([1, 1], "air")],
    seen: ["000", "011"],
  });
  expect(positionAt(record, "blue")).toMatchObject({ units: [], seen: ["000", "000"] });
  expect(positionAt(record).seen).toEqual(["111", "111"]);
});

test("a torn last line is left out, and any other bad line is named", () => {
  expect(parseRecord(text.slice(0, -5))).toMatchObject({ steps: [], torn: true, result: null });
  expect(parseRecord(text.trimEnd())).toMatchObject({ steps: [step], torn: false });
  expect(() => parseRecord(`${text.slice(0, -5)}\n`, "a.jsonl")).toThrow("a.jsonl, line 2");
  expect(() => parseRecord(`${text}\n{}\n`)).toThrow('line 4: "side" is missing');
  expect(() => parseRecord('{"format":1')).toThrow("no complete line");
  expect(() => parseRecord('{"format":2}\n')).toThrow("format 2");
});
