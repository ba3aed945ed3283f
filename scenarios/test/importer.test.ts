import { CodedError } from "@lgeneral-bench/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseTree } from "../src/lgeneral/syntax.js";
import {
  braces,
  compact,
  importChanged,
  importTexts,
  many,
  Repeated,
  SCENARIO,
  terrain,
  tinyData,
  type,
  unit,
  written,
} from "./tiny-data.js";

const clean = importTexts(written());
const SEEDED = { seed: 1939, numRuns: 300 };

test("converts a scenario with the files that it names", () => {
  expect(clean).toMatchObject({
    name: "Skirmish at Köln",
    description: "One\nTwo",
    date: "1939-09-01",
    weather: ["rain", "fair", "rain"],
    weather_types: [
      { id: "fair", flags: [] },
      { id: "rain", flags: ["bad_sight"] },
    ],
    map: { rows: ["ccccc", "ctRcc", "ccRtc", "ccccc"], names: [{ at: [1, 1], name: "Köln" }] },
    nations: [{ id: "r" }, { id: "b" }],
    sides: [
      {
        id: "red",
        aggression: 1,
        prestige: [50, 10],
        unit_limit: 4,
        deployment: { default_zone: true, hexes: [[2, 1]] },
      },
      { id: "blue", aggression: -1, prestige: [], unit_limit: 0, deployment: null },
    ],
    flags: [
      { at: [1, 1], objective: false },
      { at: [3, 2], objective: true },
    ],
    unit_classes: [{ purchase: "normal" }, { purchase: "transport" }],
    unit_types: [{ id: "1", attack: { soft: 4, hard: -2 }, close_defense: 1, flags: ["infantry"] }],
  });
  expect(clean.terrain[2]).toMatchObject({
    look: "river",
    effects: {
      rain: { sight_cost: 2, move_cost: { leg: "all", wheeled: "impassable" }, flags: ["river"] },
    },
  });
});

describe("syntax", () => {
  const parse = (text) => parseTree({ name: "file", text });

  test("any mix of syntaxes, saved in any way, loads the same", () => {
    const syntax = fc.constantFrom(compact, (tree) => compact(tree, "=&"), braces);
    const saving = fc.subarray([
      (text) => text.trimEnd(),
      (text) => text.replaceAll("\n", "\n\n"),
      (text) => text.replaceAll("\n", " \n"),
      (text) => text.replaceAll("\n", "\n\t"),
      (text) => `\n${text}`,
      (text) => text.replaceAll("\n", "\r\n"),
      (text) => `\uFEFF${text}`,
    ]);
    const styles = fc.array(fc.tuple(syntax, saving), { minLength: 5, maxLength: 5 });
    const property = fc.property(styles, (chosen) => {
      const texts = Object.entries(tinyData()).map(([name, tree], index) => {
        const [write, edits] = chosen[index];
        return [name, edits.reduce((text, edit) => edit(text), write(tree))];
      });
      expect(importTexts(Object.fromEntries(texts))).toEqual(clean);
    });
    fc.assert(property, SEEDED);
  });

  test("a damaged file is imported or refused by name, and never crashes", () => {
    const insertion = fc.oneof(
      fc.string({ maxLength: 4 }),
      fc.constantFrom(
        "\n",
        "\n>\n",
        "\n<x\n",
        "»",
        "°",
        "-",
        "99999999999",
        "{",
        "}",
        "[",
        '"',
        "__proto__",
      ),
    );
    const damage = fc.tuple(fc.nat(4), fc.nat(), fc.nat(30), insertion);
    const property = fc.property(
      fc.constantFrom(compact, braces),
      damage,
      (write, [file, at, cut, inserted]) => {
        const texts = written(tinyData(), write);
        const [name, text] = Object.entries(texts)[file];
        texts[name] =
          text.slice(0, at % text.length) + inserted + text.slice((at % text.length) + cut);
        try {
          importTexts(texts);
        } catch (error) {
          expect(error).toBeInstanceOf(CodedError);
          expect(error.message).toMatch(/^(scenarios|nations|units|maps)\/[\w./]+:/);
        }
      },
    );
    fc.assert(property, { ...SEEDED, numRuns: 1500 });
  });

  test("a line is split at » before =, and = changes the separator for its section only", () => {
    const root = parse("@\na»x=y°z\nb=1&&2\n<inner\nc»3°4\n>\nd»5&6°7\n");
    expect(root.entry("a").values).toEqual(["x=y", "z"]);
    expect(root.entry("b").values).toEqual(["1", "2"]);
    expect(root.section("inner").entry("c").values).toEqual(["3", "4"]);
    expect(root.entry("d").values).toEqual(["5", "6°7"]);
  });

  test("the first of a name wins, empty means missing, and a top-level > ends the file", () => {
    const root = parse("@\na»1\na»2\nb»\n<c\n>\n>\nnot read");
    expect(root.entry("a").integer()).toBe(1);
    expect([root.optionalEntry("b"), root.optionalSection("c")]).toEqual([undefined, undefined]);
  });

  test("the end of a compact file closes its sections", () => {
    expect(parse("@\n<a\n<b\nc»1").section("a").section("b").entry("c").text).toBe("1");
  });

  test("braces take escapes, and cut a token at 1023 characters", () => {
    const root = parse(`a = "say \\"3,4\\"" b = ${"x".repeat(2000)}`);
    expect(root.entry("a").text).toBe('say "3,4"');
    expect(root.entry("b").text).toHaveLength(1023);
  });

  test.each([
    [
      "@\na»1\n\nstray\n",
      'file:4: expected <section, >, name»value or name=value, but found "stray"',
    ],
    ["@\nname\uFFFDx", "open the original again as Latin-1"],
    ["@\nweather»fair°\0\u0001°rain\n", "convert it again"],
    ["@\nweather»fair°\u0001\nÿ°rain\n", "convert it again"],
    ["@\nweather»fair°rain\nstray\n", 'but found "stray"'],
    ["@\nweather=fair&\0\u0001&rain\n", "convert it again"],
    ["@\nweather=fair&\u0001\nÿ&rain\n", "file:3: its weather line was garbled"],
    ["@\nweather=fair\nstray\n", 'but found "stray"'],
    ["a = 3,4", 'file:1: "," needs double quotes'],
    ["\na {\nb = 1\n", 'file:2: "a" is never closed'],
    ['\n\na = "open', "file:3: this quote is never closed"],
    ["a = 1\n[ [ ]", "file:2: this comment is never closed"],
    ["a = ( 1", "file:1: expected a value or ), but the file ends"],
    [`@\n${"<a\n>\n".repeat(600_000)}`, "more than 500000 sections and entries"],
    ["a { ".repeat(10_000), "nested more than 32 deep"],
    [`@\n${"<a\n".repeat(10_000)}`, "file:34: sections are nested"],
  ])("refuses broken text %#", (text, message) => {
    expect(() => parse(text)).toThrow(message);
  });
});

describe("oddities of the format", () => {
  test("missing and unknown weather is the first type, and extra weather is ignored", () => {
    expect(importChanged((s) => (s.weather = ["junk", "rain"])).weather).toEqual([
      "fair",
      "rain",
      "fair",
    ]);
    expect(importChanged((s) => (s.weather = Array(9).fill("snow"))).weather).toHaveLength(3);
  });

  test("an unknown tile is the first terrain, and the last terrain of an id wins", () => {
    const { map, terrain: terrains } = importChanged((_, data) => {
      data["maps/tiny.tdb"].terrain.c2 = terrain("Desert", 3);
      data["maps/tiny/field"].tiles[0] = "z1";
    });
    const nameAt = (x) => terrains.find(({ id }) => id === map.rows[0][x]).name;
    expect([nameAt(0), nameAt(1)]).toEqual(["Clear", "Desert"]);
  });

  test("a later flag replaces an earlier one, and an unknown nation leaves none", () => {
    const { flags } = importChanged((s) => {
      s.flags.pairs.push(
        ["any", { x: 1, y: 1, nation: "n", obj: 7 }],
        ["flag", { x: 3, y: 2, nation: "?" }],
      );
    });
    expect(flags).toEqual([{ at: [1, 1], nation: "n", objective: true }]);
  });

  test("units on the border are dropped; delays, tags and transports are read", () => {
    const { units } = importChanged((s) => {
      s.units = many(
        "unit",
        unit("r", 0, 1),
        unit("r", 9, -9),
        unit("r", undefined, undefined, { delay: 0, trsp: "unknown" }),
        unit("b", 2, 2, { tag: "t".repeat(40), trsp: "1", str: 15, exp: 9 }),
      );
    });
    expect(units).toEqual([
      { type: "1", nation: "r", delay: 0, strength: 10, entrenchment: 0, level: 0 },
      {
        type: "1",
        nation: "b",
        at: [2, 2],
        strength: 15,
        entrenchment: 0,
        level: 5,
        tag: "t".repeat(31),
        transport: "1",
      },
    ]);
  });

  test("a nation belongs to the first player that lists it; no fields is an empty zone", () => {
    const { sides } = importChanged((s) => {
      s.players.blue.nations = ["r", "b"];
      s.players.blue.allied_players = ["red", "blue"];
      s.players.blue.transporters = { sea: { unit: "1", count: 2 } };
      s.deployfields = undefined;
    });
    expect(sides[0].allies).toEqual([]);
    expect(sides[1]).toMatchObject({
      nations: ["b"],
      allies: ["red"],
      sea_transport: { type: "1", count: 2 },
      deployment: { default_zone: false, hexes: [] },
    });
  });

  test("added databases append; only the types that a game can meet stay", () => {
    const onSale = { nation: "r", cost: 10 };
    const change = (s, data) => {
      s.unit_db.add = "more.udb";
      data["units/more.udb"] = {
        unit_lib: new Repeated(
          [
            "1",
            type("Duplicate", { ...onSale, class: "unknown", start_year: 1939, start_month: 9 }),
          ],
          ["later", type("Later", { ...onSale, start_year: 1939, start_month: 10 })],
          ["earlier", type("Earlier", { ...onSale, last_year: 1938 })],
          ["free", type("Free", { nation: "r" })],
          ["strongest", type("Strongest", { def_ground: 20 })],
        ),
      };
    };
    const types = importChanged(change).unit_types;
    expect(types.map(({ id }) => id)).toEqual(["1", "1#2", "strongest"]);
    expect(types[1]).toMatchObject({ class: "inf", nation: "r" });
    expect(importChanged(change, { allUnitTypes: true }).unit_types).toHaveLength(6);
  });

  test("the map and the units may be inside the scenario file", () => {
    const single = importChanged((s, data) => {
      Object.assign(s, data["maps/tiny/field"], data["units/tiny.udb"], {
        map: undefined,
        unit_db: undefined,
      });
    });
    expect(single).toEqual(clean);
  });

  test("an unknown test always holds, and an unknown player is nobody", () => {
    const escaped = { player: "red", tag: "t", coordinates: ["1,2"], count: 2, remove: "1" };
    const [condition] = importChanged((s) => {
      s.result.cond.and = {
        odd: { a: 1 },
        units_escaped: escaped,
        control_hex_num: { player: "?", count: 1 },
      };
      s.result.cond.or = { units_escaped: escaped };
    }).victory.conditions;
    expect(condition.all).toEqual([
      { test: "always" },
      { test: "units_escaped", side: "red", tag: "t", hexes: [[1, 2]], count: 2, remove: true },
      { test: "control_hex_num", side: null, count: 1 },
    ]);
    expect(condition.any).toEqual([{ test: "always" }]);
  });
});

test.each([
  ["red", "major", "defeat", ["red", "blue"]],
  ["blue", "defeat", "major", ["blue", "red"]],
  ["blue", "victory", "defeat", ["blue", "red"]],
  ["red", "major", "minor", ["red", "red"]],
  ["red", "escaped", "caught", ["red", "blue"]],
  ["red", "red_wins", "draw", ["red", null]],
])(
  "if %s can reach %s, or else it is %s, the winners are %j",
  (player, label, otherwise, winners) => {
    const { victory } = importChanged((s) => {
      s.result = {
        cond: { and: { control_all_hexes: { player } }, result: label },
        else: { result: otherwise },
      };
    });
    expect([victory.conditions[0].winner, victory.otherwise.winner]).toEqual(winners);
  },
);

test.each([
  ["turns»3", "turns»three", '"turns" must be a whole number, not "three"'],
  ["date»01.09.1939", "date»1939-09-01", '"date" must be a day written DD.MM.YYYY'],
  ["map»tiny/field", "map»tiny/gone", 'cannot find "tiny/gone"'],
  ["strategy»1", "strategy»3", '"strategy" must be at most 2'],
  ["id»1", "id»2", 'unknown unit type "2" (nearest: "1")'],
  ["x»3", "x»30", '"x" must be at most 4'],
  ["id»red", "id»rde", 'unknown player "rde"'],
])("names the line of %s changed to %s", (line, changed, cause) => {
  const texts = written();
  const number = texts[SCENARIO].split("\n").indexOf(line) + 1;
  texts[SCENARIO] = texts[SCENARIO].replace(line, changed);
  expect(() => importTexts(texts)).toThrow(`${SCENARIO}:${number}: ${cause}`);
});

test("names the companion file at fault", () => {
  expect(() => importChanged((_, data) => data["maps/tiny/field"].tiles.pop())).toThrow(
    "maps/tiny/field:5: has 19 tiles, but 5 by 4 needs 20",
  );
  expect(() =>
    importChanged((_, data) => (data["units/tiny.udb"].unit_lib[1].ammo = undefined)),
  ).toThrow(/^units\/tiny.udb:\d+: the section "1" lacks a value for "ammo"/);
});
