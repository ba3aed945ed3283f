/** A tiny LGeneral data set as trees, and writers for each syntax. A list of pairs keeps repeats. */
import { importLGeneralScenario } from "../src/index.js";

export class Repeated {
  constructor(...pairs) {
    this.pairs = pairs;
  }
}

export const many = (name, ...items) => new Repeated(...items.map((item) => [name, item]));

const pairsOf = (tree) =>
  (tree instanceof Repeated ? tree.pairs : Object.entries(tree)).filter(
    ([, value]) => value !== undefined,
  );
const isSection = (value) => typeof value === "object" && !Array.isArray(value);

export function compact(tree, [token, separator] = "»°") {
  const lines = (node) =>
    pairsOf(node).flatMap(([name, value]) =>
      isSection(value)
        ? [`<${name}`, ...lines(value), ">"]
        : [name + token + [value].flat().join(separator)],
    );
  return ["@", ...lines(tree), ""].join("\n");
}

export function braces(tree) {
  const word = (text) =>
    /^[\w.-]+$/.test(text) ? text : `"${String(text).replace(/["\\]/g, "\\$&")}"`;
  const item = ([name, value]) => {
    if (isSection(value)) return `${word(name)} {\n${braces(value)}}\n`;
    return `${word(name)} = ${Array.isArray(value) ? `( ${value.map(word).join(" ")} )` : word(value)}\n`;
  };
  return pairsOf(tree).map(item).join("[ a [ nested ] comment ]\t");
}

const byWeather = (fair, rain = fair) => ({ fair, rain, snow: fair });

export const terrain = (name, leg, flags = "none") => ({
  name,
  spot_cost: byWeather(1, 2),
  move_cost: { leg: byWeather(leg), wheeled: byWeather(2, "X") },
  min_entr: 0,
  max_entr: 5,
  max_init: 99,
  flags: byWeather(flags),
});

export const type = (name, changes = {}) => ({
  name,
  class: "inf",
  target_type: "soft",
  move_type: "leg",
  initiative: 1,
  spotting: 2,
  movement: 3,
  range: 0,
  ammo: 7,
  fuel: 0,
  attack: { count: 1, soft: 4, hard: -2 },
  def_ground: 6,
  def_air: 5,
  def_close: 1,
  flags: ["infantry", "unheard_of"],
  ...changes,
});

export const unit = (nation, x, y, changes = {}) => ({
  id: "1",
  nation,
  x,
  y,
  str: 10,
  entr: 0,
  exp: 0,
  trsp: "none",
  ...changes,
});

export function tinyData() {
  return {
    "scenarios/tiny/Skirmish": {
      name: "Skirmish at Köln",
      desc: "One#Two",
      authors: "The tests",
      date: "01.09.1939",
      turns: 3,
      nation_db: "tiny.ndb",
      unit_db: { main: "tiny.udb" },
      map: "tiny/field",
      weather: ["rain", "fair", "rain"],
      players: {
        red: { name: "Red", nations: "r", strategy: 1, prestige: [50, 10], unit_limit: 4 },
        blue: { name: "Blue", nations: "b", strategy: -1, allied_players: [] },
      },
      flags: many("flag", { x: 1, y: 1, nation: "r" }, { x: 3, y: 2, nation: "b", obj: 1 }),
      deployfields: many(
        "player",
        { id: "red", coordinates: ["default", "2,1"] },
        { id: "blue", coordinates: "none" },
      ),
      result: {
        cond: {
          and: { control_all_hexes: { player: "red" } },
          result: "major",
          message: "Red wins",
        },
        else: { result: "defeat", message: "Red loses" },
      },
      units: many("unit", unit("r", 1, 1), unit("b", 3, 2)),
    },
    "nations/tiny.ndb": {
      nations: { r: { name: "Redland" }, b: { name: "Blueland" }, n: { name: "Neutral" } },
    },
    "units/tiny.udb": {
      target_types: { soft: { name: "Soft" }, hard: { name: "Hard" } },
      move_types: { leg: { name: "Leg" }, wheeled: { name: "Wheeled" } },
      unit_classes: {
        inf: { name: "Infantry", purchase: "normal" },
        trp: { name: "Lorry", purchase: "trsp" },
      },
      unit_lib: { 1: type("Rifles") },
    },
    "maps/tiny/field": {
      terrain_db: "tiny.tdb",
      width: 5,
      height: 4,
      tiles: [...("ccccc" + "ctRcc" + "ccRtc" + "ccccc")].map((id) => `${id}?`),
      names: Array.from({ length: 20 }, (_, index) => (index === 6 ? "Köln" : "Town")),
    },
    "maps/tiny.tdb": {
      weather: {
        fair: { name: "Fair", flags: "none" },
        rain: { name: "Rain", flags: ["bad_sight", "cut_strength"] },
        snow: { name: "Snow", flags: "none" },
      },
      terrain: {
        clear: terrain("Clear", 1),
        t: terrain("Town", 1, "inf_close_def"),
        R: terrain("River", "A", "river"),
      },
    },
  };
}

export const SCENARIO = "scenarios/tiny/Skirmish";

export function written(data = tinyData(), write = compact) {
  return Object.fromEntries(Object.entries(data).map(([name, tree]) => [name, write(tree)]));
}

export function importTexts(texts, options) {
  const open = (name) => (name in texts ? { name, text: texts[name] } : undefined);
  return importLGeneralScenario(
    open(SCENARIO),
    (folder, name) => open(`${folder}/${name}`),
    options,
  );
}

/** Imports the tiny set after `change` has edited its scenario or its other files. */
export function importChanged(change, options) {
  const data = tinyData();
  change(data[SCENARIO], data);
  return importTexts(written(data), options);
}
