import type { GameEvent, Hex } from "@lgeneral-bench/client";
import { adjacentHexes, bundledScenario, innerHexes } from "@lgeneral-bench/scenarios";
import { TERRAIN_LOOKS } from "@lgeneral-bench/scenarios/internal";
import { loadScenario } from "@lgeneral-bench/scenarios/node";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Board } from "./Board.js";
import { makeCatalogue } from "./catalogue.js";
import { describeResult } from "./describe.js";
import { between, CORNERS, centre, hexAt } from "./layout.js";
import { summarise } from "./motion.js";
import { outline } from "./outline.js";
import { makeGrid } from "./terrain/grid.js";
import { chooseLabels } from "./terrain/names.js";
import { buildNetwork, RIVERS, ROADS } from "./terrain/network.js";
import { TerrainIcon } from "./terrain/TerrainIcon.js";
import { symbolOf } from "./units/symbolOf.js";

const LOOKS = { ".": "clear", "~": "river", "-": "road", "=": "bridge", T: "town", o: "water" };

/** `rows` are without the border. */
function links(kind, rows: string[]) {
  const edge = ".".repeat(rows[0].length + 2);
  const map = {
    width: edge.length,
    height: rows.length + 2,
    rows: [edge, ...rows.map((row) => `.${row}.`), edge],
    names: [],
  };
  const terrain = Object.entries(LOOKS).map(([id, look]) => ({ id, look, name: look }));
  return buildNetwork(makeGrid({ map, terrain }), kind)
    .flatMap(({ at, links }) =>
      links.filter((other) => String(at) < String(other.at)).map((other) => `${at}-${other.at}`),
    )
    .sort();
}

test("every point of a hex, up to its corners, is found in it", () => {
  for (const hex of innerHexes({ width: 6, height: 6 })) {
    const [x, y] = centre(hex);
    for (const [dx, dy] of CORNERS)
      expect(hexAt(between([x, y], [x + dx, y + dy], 0.95))).toEqual(hex);
  }
});

test("a ring of hexes has an outer and an inner outline", () => {
  const loops = outline(adjacentHexes([3, 3]))
    .split("Z")
    .filter(Boolean);
  expect(loops.map((loop) => loop.split("L").length).sort()).toEqual([18, 6]);
});

test("a river runs in from the edge, under a road and through a town, into the sea", () => {
  const river = links(RIVERS, [".~.", ".~.", ".-.", ".~.", ".T.", ".~.", ".o."]);
  expect(river).toEqual([0, 1, 2, 3, 4, 5, 6].map((y) => `2,${y}-2,${y + 1}`));
});

test("a road crosses its bridge and ends in its towns, with no small loops", () => {
  expect(links(ROADS, ["..~..", "T-=-T", "..~.."])).toEqual([
    "1,2-2,2",
    "2,2-3,2",
    "3,2-4,2",
    "4,2-5,2",
  ]);
  expect(links(ROADS, [".....", ".--..", ".-...", "....."])).toHaveLength(2);
  expect(links(ROADS, [".....", ".--..", ".--..", "....."])).toHaveLength(3);
});

test("each look is told from the others by its shapes, not only by colour", () => {
  const shapes = TERRAIN_LOOKS.map((look) =>
    renderToStaticMarkup(<TerrainIcon look={look} />).replace(/class="[^"]*"/g, ""),
  );
  expect(new Set(shapes).size).toBe(TERRAIN_LOOKS.length);
});

test("a unit's moves are joined, and its losses added up", () => {
  const unit = (at: Hex, side = "axis") => ({ at, side, layer: "ground", type: "tank" }) as const;
  const fight = {
    type: "fight",
    kind: "main",
    attacker: unit([2, 1]),
    defender: unit([3, 1], "allies"),
    attacker_loss: 1,
    defender_loss: 2,
  } as const;
  const events: GameEvent[] = [
    {
      type: "move",
      unit: unit([1, 1]),
      path: [
        [1, 1],
        [2, 1],
      ],
    },
    { ...fight, notes: [] },
    { ...fight, notes: ["defender_destroyed"] },
    {
      type: "retreat",
      unit: unit([2, 1]),
      path: [
        [2, 1],
        [2, 2],
      ],
    },
  ];
  const { paths, losses } = summarise(events);
  expect([...paths].map(([end, path]) => `${path.join(" ")} ${end}`)).toEqual([
    "1,1 2,1 2,2 2,2,ground",
  ]);
  expect(losses.get("3,1,ground")).toEqual({ at: [3, 1], strength: 4, destroyed: true });
});

test("a place name stays text", () => {
  const scenario = bundledScenario("Benchmark");
  scenario.map.names = [{ at: scenario.flags[0].at, name: "<script>" }];
  expect(
    renderToStaticMarkup(<Board scenario={scenario} position={{ units: [], flags: [] }} />),
  ).toContain("&lt;script&gt;</text>");
});

test("LGeneral's own data gets fitting symbols, and only real place names", async (context) => {
  const scenario = await loadScenario("kukgen/Gorlice", { allUnitTypes: true }).catch((error) => {
    context.skip(error.code === "missing_data", "Install lgeneral-data.");
    throw error;
  });
  const symbols = (unitClass: string) => [
    ...new Set(scenario.unit_types.filter((type) => type.class === unitClass).map(symbolOf)),
  ];
  const expected = {
    cav: "cavalry",
    tank: "tank",
    fort: "fort",
    antiair: "antiAir",
    fighter: "fighter",
    tacbomb: "bomber",
    sub: "submarine",
    cap: "warship",
    seatrp: "freighter",
  };
  for (const [unitClass, symbol] of Object.entries(expected))
    expect(symbols(unitClass)).toEqual([symbol]);
  const names = chooseLabels(makeGrid(scenario), scenario).map(({ name }) => name);
  expect(names).toContain("Gorlice");
  expect(names).not.toContain("Pasture");
});

test("a result names its winner once", () => {
  const result = { winner: "allies", label: "towns", message: "Allies victory: more towns" };
  expect(describeResult(result, makeCatalogue(bundledScenario("Benchmark")))).toBe(
    "Won by Allies: more towns",
  );
});
