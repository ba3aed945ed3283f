/** Turns a map into a list of SVG paths, from the ground up. */
import type { Hex } from "@lgeneral-bench/client";
import { adjacentHexes } from "@lgeneral-bench/scenarios";
import { centre, drawingSize, hexagon, type PixelSize, wobble, xy } from "../layout.js";
import { outline, softOutline } from "../outline.js";
import type { Grid } from "./grid.js";
import { buildNetwork, course, type Junction, RIVERS, ROADS } from "./network.js";
import { SCENERY, SCENERY_INKS } from "./scenery.js";

export interface Stroke {
  /** Its class in terrain.css, after `lgb-`. */
  ink: string;
  path: string;
}

const TINTED_LOOKS = ["fields", "desert", "rough", "swamp", "forest", "mountain", "town"];
const INKS = [
  "ground",
  "meadow",
  ...TINTED_LOOKS,
  "beach",
  "road-edge",
  "road",
  "river-bank",
  "river",
  "water",
  "bridge-edge",
  "bridge",
  "grid",
  ...SCENERY_INKS,
  "off-map",
  "map-edge",
];
/** Paths are cut into squares of this many hexes, so that a browser skips those out of sight. */
const BLOCK = 12;

export function paintTerrain(grid: Grid, map: PixelSize): Stroke[] {
  const blocks = new Map(INKS.map((ink) => [ink, new Map<number, string>()]));
  const draw = (ink: string, path: string, [x, y]: Hex = [0, 0]): void => {
    const block = Math.floor(x / BLOCK) * map.height + Math.floor(y / BLOCK);
    const paths = blocks.get(ink);
    if (path) paths?.set(block, (paths.get(block) ?? "") + path);
  };

  const inPlay = grid.hexes.filter(grid.inPlay);
  const edge = outline(inPlay);
  draw("ground", edge);
  for (const look of TINTED_LOOKS) draw(look, region(grid, look));
  const water = region(grid, "water");
  draw("beach", water);
  draw("water", water);

  const rivers = buildNetwork(grid, RIVERS);
  const riverHexes = new Set(rivers.map(({ at }) => String(at)));
  for (const junction of rivers)
    for (const ink of ["river-bank", "river"]) draw(ink, course(junction, 8), junction.at);
  for (const junction of buildNetwork(grid, ROADS)) {
    const { at, links } = junction;
    const bridged = riverHexes.has(String(at)) && ROADS.on.includes(grid.look(at));
    const road = bridged && links.length === 0 ? deck(junction) : course(junction, 3);
    for (const ink of ["road-edge", "road"]) draw(ink, road, at);
    if (bridged) for (const ink of ["bridge-edge", "bridge"]) draw(ink, deck(junction), at);
  }

  for (const hex of inPlay) {
    const middle = centre(hex);
    if (wobble(middle, 5) > 0.3) draw("meadow", hexagon(hex), hex);
    draw("grid", `M${xy(middle)}m-40 0l20 -35h40l20 35`, hex);
    SCENERY[grid.look(hex)]?.((ink, path) => draw(ink, path, hex), middle);
  }
  const { width, height } = drawingSize(map);
  draw("off-map", `M-9 -9H${width + 9}V${height + 9}H-9Z${edge}`);
  draw("map-edge", edge);
  return [...blocks].flatMap(([ink, paths]) => [...paths.values()].map((path) => ({ ink, path })));
}

/** All the hexes of one look. It runs on beyond the map's edge, so that it is not rounded there. */
function region(grid: Grid, look: string): string {
  const has = (hex: Hex): boolean => grid.inPlay(hex) && grid.look(hex) === look;
  return softOutline(
    grid.hexes.filter((hex) => has(hex) || (!grid.inPlay(hex) && adjacentHexes(hex).some(has))),
  );
}

/** A bridge follows its road. One with no road, such as a ford, still spans its hex. */
function deck(junction: Junction): string {
  return junction.links.length > 1 ? course(junction, 3) : `M${xy(centre(junction.at))}m-34 0h68`;
}
