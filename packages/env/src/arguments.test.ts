import fc from "fast-check";
import { expect, test } from "vitest";
import { BadArguments, MAX_NOTES, readNotes, readOrders, readStateQuery } from "./arguments.js";

const move = { type: "move", unit: [3, 4], to: [4, 4] };

test.each([
  { actions: [move] },
  { actions: '[{"type":"move","unit":["3","4"],"to":["4","4"]}]' },
  { actions: [JSON.stringify(move)] },
  { actions: move },
  { orders: [move] },
  JSON.stringify({ actions: [move] }),
  [move],
  move,
  { actions: [{ type: " MOVE ", unit: "3,4", to: "(4, 4)" }] },
  { actions: [{ action: "ride", from: { x: 3, y: "4" }, target: "[4,4]" }] },
  { actions: [{ ...move, unit: [[3, 4]], target: [], layer: null, unit_type: "", id: 0 }] },
  { actions: [{ ...move, target: [0, 0] }] },
])("reads %j", (args) => {
  expect(readOrders(args)).toEqual([move]);
});

test.each([
  [{}, /act needs "actions"/],
  [{ actions: [] }, /call end_turn/],
  [{ actions: [move, { type: "fly" }] }, /Order 2.*one of: move, attack/],
  [{ actions: [{ type: "constructor" }] }, /needs a "type"/],
  [
    { actions: [{ type: "move", unit: "tank", to: [4, 4] }] },
    /"unit" is "tank", and must be a hex \[x,y\]/,
  ],
  [{ actions: [{ type: "move", unit: [3, 4] }] }, /Order 1 \(move\): "to" is missing/],
  [{ actions: [{ ...move, to: [4.5, 4] }] }, /"to" is \[4.5,4\]/],
  [
    {
      actions: [
        {
          ...move,
          to: [
            [4, 4],
            [5, 4],
          ],
        },
      ],
    },
    /must be a hex/,
  ],
  [{ actions: [{ ...move, to: "44" }] }, /must be a hex/],
  [{ actions: [{ ...move, target: [5, 4] }] }, /a move, then an attack/],
  [{ actions: [{ type: "end_turn" }, move] }, /No order can follow/],
  [{ actions: Array(1001).fill(move) }, /at most 1000/],
])("says what is wrong (%#)", (args, message) => {
  expect(() => readOrders(args)).toThrow(message);
});

test("reads the other orders' fields", () => {
  const actions = [
    { type: "buy", unit_type: 117, transport: " lorry " },
    { type: "deploy", id: "#2", to: [1, 2], to_layer: "Air" },
    { type: "split", unit: [1, 1], to: [1, 2], strength: "4", layer: "surface" },
  ];
  expect(readOrders({ actions })).toEqual([
    { type: "purchase", unit_type: "117", transport: "lorry" },
    { type: "deploy", id: 2, to: [1, 2], to_layer: "air" },
    { type: "split", unit: [1, 1], to: [1, 2], strength: 4, layer: "ground" },
  ]);
});

test("notes are text, of bounded length", () => {
  expect(readNotes({})).toBeUndefined();
  expect(readNotes({ notes: ["a", { b: 1 }] })).toBe('a\n{"b":1}');
  expect(readNotes({ notes: `a${"😀".repeat(MAX_NOTES)}` })).toHaveLength(MAX_NOTES - 1);
});

test("any JSON is read or refused, and never crashes the reader", () => {
  const key = fc.constantFrom(
    "actions",
    "type",
    "unit",
    "to",
    "target",
    "layer",
    "notes",
    "area",
    "id",
  );
  const value = fc.oneof(
    fc.jsonValue(),
    fc.constantFrom("move", "deploy", [1, 2], { toString: 1 }),
  );
  const fields = fc.dictionary(key, value);
  fc.assert(
    fc.property(fc.oneof(value, fields, fc.record({ actions: fc.array(fields) })), (args) => {
      for (const read of [readOrders, readNotes, readStateQuery]) {
        try {
          read(args);
        } catch (error) {
          expect(error).toBeInstanceOf(BadArguments);
        }
      }
    }),
    { seed: 1, numRuns: 200 },
  );
  expect(() => readOrders({ ...move, layer: { toString: 1 } })).toThrow(BadArguments);
});
