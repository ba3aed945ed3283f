import { CodedError } from "@lgeneral-bench/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { nearestNames, parseJsonFile } from "../src/index.js";

const schema = z.strictObject({
  name: z.string(),
  turns: z.int().min(1).default(1),
  version: z.literal(1).optional(),
  weather: z.enum(["fair", "rain"]).optional(),
  cost: z.union([z.int(), z.literal("all")]).optional(),
  models: z
    .array(z.union([z.string(), z.strictObject({ id: z.string(), limit: z.number().optional() })]))
    .optional(),
});
const read = (text) => parseJsonFile(text, schema, "suite.json");

test("takes a byte-order mark, CRLF and blank lines", () => {
  expect(read('\uFEFF\r\n{\r\n\r\n"name": "Łódź"}\r\n')).toEqual({ name: "Łódź", turns: 1 });
});

test("reads a number in quotes only where a number belongs", () => {
  const text =
    '{"name":"7","turns":"12","version":"1","cost":"3","models":["4",{"id":"5","limit":"0.5"}]}';
  expect(read(text)).toEqual({
    name: "7",
    turns: 12,
    version: 1,
    cost: 3,
    models: ["4", { id: "5", limit: 0.5 }],
  });
});

test.each([
  ["", "suite.json: the file is empty"],
  ['{\n"name": "a",\n}', /^suite.json:[23]:\d+: not valid JSON: remove the comma/],
  ['{\n"name": "a"\n"turns": 1}', "suite.json:3:1: not valid JSON: unexpected"],
  ['{"name": "a"', "the file ends too soon"],
  ['{"name": "a\nb"}', "suite.json:1:12: not valid JSON: a string must close on its line"],
  ['// note\n{"name": "a"}', "suite.json:1:1: not valid JSON: comments are not allowed"],
  ["{“name”: 1}", "suite.json:1:2: not valid JSON: use straight double quotes"],
  ["{\0}\0", "save it as UTF-8"],
  ['{"name": "a",\n "name": "b"}', 'suite.json:2:2: the key "name" is already given on line 1'],
  [`[${"1,".repeat(2_000_000)}1]`, "holds more than 1500000 values"],
  [`[${"[[[[]]]],".repeat(400_000)}1]`, "holds more than 1500000 values"],
  ["[".repeat(100_000), "nested more than 32 deep"],
  ['{"name": "a",\n "Turns": 2}', 'suite.json:2:2: Turns: unknown key (nearest: "turns", '],
  [
    '{"name": "a", "models": [{"id": "m", "limt": 1}]}',
    'models[0].limt: unknown key (nearest: "limit", ',
  ],
  ['{"name": "a", "weather": "rian"}', 'weather: unknown value "rian" (nearest: "rain", "fair")'],
  ['{"name": "a", "turns": "1,5"}', 'turns: expected number (found "1,5")'],
  ['{"name": "a", "turns": "0"}', "turns: expected number to be >=1 (found 0)"],
  ['{"name": "a", "cost": true}', 'cost: expected number, or expected "all" (found true)'],
  ["{}", "suite.json:1:1: name: is missing"],
])("refuses broken file %#", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test("reads whatever JSON.parse reads in the same way, and refuses the rest", () => {
  const property = fc.property(
    fc.json({ maxDepth: 4 }),
    fc.nat(),
    fc.string({ maxLength: 2 }),
    (json, at, junk) => {
      const parse = (text) => parseJsonFile(text, z.unknown(), "file");
      expect(parse(json)).toEqual(JSON.parse(json));
      const damaged = json.slice(0, at % json.length) + junk + json.slice((at % json.length) + 1);
      try {
        parse(damaged);
      } catch (error) {
        expect(error).toBeInstanceOf(CodedError);
      }
    },
  );
  fc.assert(property, { seed: 1939, numRuns: 500 });
});

test("nearestNames puts the likeliest first", () => {
  const names = ["Benchmark", "Benchmark2", "Poland", "kukgen/Ancona", "kukgen/Verona"];
  expect(nearestNames("ANCONA", names, 1)).toEqual(["kukgen/Ancona"]);
  expect(nearestNames("Veronna", names, 1)).toEqual(["kukgen/Verona"]);
  expect(nearestNames("benchmrk", names, 2)).toEqual(["Benchmark", "Benchmark2"]);
  expect(nearestNames("x", [])).toEqual([]);
});
