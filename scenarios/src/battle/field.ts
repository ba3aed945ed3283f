/** The ground of a generated battle: terrain, five objectives, and an airfield for each side. */
import { Canvas, drawRiver, drawThicket, TOWN } from "../fresh/canvas.js";
import type { Random } from "../fresh/random.js";
import { type Hex, hexDistance, hexImage } from "../hex.js";

export type BattleKind = "meeting" | "assault";
export type BattleSide = "axis" | "allies";

export interface Post {
  /** The objectives that it starts with, its base first. */
  towns: [Hex, ...Hex[]];
  /** Those of them that have a garrison. */
  held: Hex[];
  airfield?: Hex;
}

/** The Axis comes from the west. */
export interface Field {
  canvas: Canvas;
  posts: Record<BattleSide, Post>;
}

const AIRFIELD = "A";
/** No unit stands next to two objectives. */
const TOWNS_APART = 3;

type Span = [least: number, most: number];

class TownPlacer {
  private readonly towns: Hex[] = [];

  constructor(
    private readonly canvas: Canvas,
    private readonly random: Random,
  ) {}

  /** Where no site is far enough from the other towns, it takes one of the farthest. */
  town(columns: Span, rows: Span = [2, this.canvas.size.height - 3]): Hex {
    const within = (value: number, [least, most]: Span): boolean => value >= least && value <= most;
    const room = (hex: Hex): number =>
      Math.min(TOWNS_APART, ...this.towns.map((town) => hexDistance(hex, town)));
    const sites = this.canvas.plains(([x, y]) => within(x, columns) && within(y, rows));
    const most = Math.max(...sites.map(room));
    return this.found(this.random.pick(sites.filter((hex) => room(hex) === most)));
  }

  /** A town, and its image. */
  twins(columns: Span, rows?: Span): [Hex, Hex] {
    const town = this.town(columns, rows);
    return [town, this.found(hexImage(town, this.canvas.size))];
  }

  private found(town: Hex): Hex {
    this.canvas.paintAlone(town, TOWN);
    this.towns.push(town);
    return town;
  }
}

/**
 * Three empty towns lie between the bases. Each flank's belongs to the side that is farther from
 * it, and the centre's to the side that moves second, so a side that stays at home loses.
 */
function meetingPosts(
  { middle, size }: Canvas,
  placer: TownPlacer,
  random: Random,
): Field["posts"] {
  const equator = size.height >> 1;
  const [west, east] = placer.twins([2, 2], [equator - 2, equator + 1]);
  const flank: Span = random.between(0, 1) ? [2, 3] : [size.height - 4, size.height - 3];
  const [near, far] = placer.twins([middle - 2, middle - 1], flank);
  const centre = placer.town([middle, middle + 1], [equator - 1, equator + 1]);
  return {
    axis: { towns: [west, far], held: [west] },
    allies: { towns: [east, near, centre], held: [east] },
  };
}

/** The Allies hold four towns in depth, and the Axis must take two. */
function assaultPosts({ middle, size }: Canvas, placer: TownPlacer): Field["posts"] {
  const equator = size.height >> 1;
  const base = placer.town([2, 3], [equator - 2, equator + 1]);
  const front: Span = [middle, middle + 2];
  const forward = [
    placer.town(front, [2, equator - 1]),
    placer.town(front, [equator + 1, size.height - 3]),
    placer.town([middle + 2, middle + 4]),
  ];
  const towns: Post["towns"] = [placer.town([size.width - 3, size.width - 2]), ...forward];
  return { axis: { towns: [base], held: [base] }, allies: { towns, held: towns } };
}

export function drawField(kind: BattleKind, withAirfields: boolean, random: Random): Field {
  const canvas = new Canvas({ width: random.pick([15, 17]), height: random.pick([11, 13]) });
  if (random.between(0, 1)) drawRiver(canvas, "two fords", random);
  const placer = new TownPlacer(canvas, random);
  const posts =
    kind === "meeting" ? meetingPosts(canvas, placer, random) : assaultPosts(canvas, placer);
  for (const post of withAirfields ? Object.values(posts) : []) {
    post.airfield = random.pick(canvas.plains((hex) => hexDistance(hex, post.towns[0]) === 1));
    canvas.paintAlone(post.airfield, AIRFIELD);
  }
  const sites = Object.values(posts).flatMap(({ towns, airfield }) => [
    ...towns.map((at) => ({ at, terrain: TOWN })),
    ...(airfield ? [{ at: airfield, terrain: AIRFIELD }] : []),
  ]);
  for (let left = random.between(4, 8); left > 0; left--) drawThicket(canvas, random);
  // A thicket's image may have fallen on one.
  for (const { at, terrain } of sites) canvas.paintAlone(at, terrain);
  return { canvas, posts };
}
