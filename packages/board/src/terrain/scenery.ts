/** The small drawings that tell one terrain from another without colour: trees, peaks, houses. */
import { circle, type Point, wobble, xy } from "../layout.js";

/** Adds path data to an ink. Each ink is a class in terrain.css. */
type Pen = (ink: SceneryInk, path: string) => void;
type Sketch = (pen: Pen, middle: Point) => void;

/** In painting order. */
export const SCENERY_INKS = [
  "furrow",
  "tuft",
  "reed",
  "wave",
  "dune",
  "hill",
  "tree-shade",
  "tree",
  "tree-light",
  "peak",
  "peak-shade",
  "snow",
  "runway",
  "runway-line",
  "rampart",
  "wall",
  "roof",
  "anchor",
] as const;
type SceneryInk = (typeof SCENERY_INKS)[number];

/** Points at the given offsets, each moved a little so that no two hexes are alike. */
function scatter(middle: Point, offsets: readonly Point[], most: number): Point[] {
  return offsets.map(([dx, dy], index) => [
    middle[0] + dx + most * wobble(middle, 2 * index),
    middle[1] + dy + most * wobble(middle, 2 * index + 1),
  ]);
}

const THREE: Point[] = [
  [-13, -13],
  [15, -1],
  [-7, 17],
];
const TREES: Point[] = [
  [-11, -21],
  [11, -20],
  [-23, -1],
  [0, -2],
  [23, 0],
  [-11, 19],
  [12, 19],
];
const HOUSES: Point[] = [
  [-19, -8],
  [-6, -18],
  [10, -16],
  [21, -1],
  [-13, 11],
  [2, 0],
  [8, 17],
];

/** The same stroke at three places. */
const marks =
  (ink: SceneryInk, stroke: string): Sketch =>
  (pen, middle) => {
    for (const point of scatter(middle, THREE, 4)) pen(ink, `M${xy(point)}${stroke}`);
  };

/** One stroke, on a share of the hexes. */
const sparse =
  (ink: SceneryInk, stroke: string, share: number): Sketch =>
  (pen, middle) => {
    if (Math.abs(wobble(middle, 9)) > share) return;
    for (const point of scatter(middle, [[0, 0]], 17)) pen(ink, `M${xy(point)}${stroke}`);
  };

const fields: Sketch = (pen, middle) => {
  const angle = wobble(middle, 0) > 0 ? 0.52 : -0.52;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const turn = (x: number, y: number): string =>
    xy([middle[0] + x * cos - y * sin, middle[1] + x * sin + y * cos]);
  for (let y = -21; y <= 21; y += 7) {
    const half = 27 - Math.abs(y) / 2.4;
    pen("furrow", `M${turn(-half, y)}L${turn(half, y)}`);
  }
};

const forest: Sketch = (pen, middle) => {
  scatter(middle, TREES, 3.5).forEach(([x, y], index) => {
    const radius = Math.round(8.5 + 1.6 * wobble(middle, 20 + index));
    pen("tree-shade", circle([x + 1.5, y + 2.5], radius));
    pen("tree", circle([x, y], radius));
    pen("tree-light", circle([x - 2, y - 2.5], radius / 2));
  });
};

const mountain: Sketch = (pen, middle) => {
  const flip = wobble(middle, 7) > 0 ? 1 : -1;
  scatter(
    middle,
    [
      [-7 * flip, -27],
      [12 * flip, 3],
    ],
    3,
  ).forEach((top, index) => {
    const size = index ? 0.66 : 1;
    const at = (x: number, y: number): string => xy([top[0] + x * size, top[1] + y * size]);
    pen("peak", `M${xy(top)}L${at(22, 32)}L${at(3, 36)}L${at(-22, 32)}Z`);
    pen("peak-shade", `M${xy(top)}L${at(22, 32)}L${at(3, 36)}L${at(6, 22)}L${at(-1, 13)}Z`);
    if (!index) pen("snow", `M${xy(top)}L${at(7, 10)}L${at(2, 8)}L${at(-2, 13)}L${at(-7, 10)}Z`);
  });
};

const houses =
  (places: Point[]): Sketch =>
  (pen, middle) => {
    for (const point of scatter(middle, places, 1.5)) {
      pen("wall", `M${xy(point)}m-5.5 -1h11v7.5h-11z`);
      pen("roof", `M${xy(point)}m-7 -1l3 -5.5h8l3 5.5z`);
    }
  };

const harbour: Sketch = (pen, middle) => {
  houses(HOUSES.slice(0, 4))(pen, middle);
  pen("anchor", circle([middle[0], middle[1] - 1], 2.5));
  pen("anchor", `M${xy(middle)}m0 2v19m-5 -15h10m-15 7q2 8 10 8t10 -8`);
};

const airfield: Sketch = (pen, middle) => {
  pen("runway", `M${xy(middle)}m-26 12l52 -24m-40 -8l26 40`);
  pen("runway-line", `M${xy(middle)}m-24 11l48 -22`);
};

const fortification: Sketch = (pen, middle) => {
  const points = Array.from({ length: 12 }, (_, index) => {
    const [angle, radius] = [(index * Math.PI) / 6, index % 2 ? 18 : 29];
    return xy([middle[0] + radius * Math.cos(angle), middle[1] + radius * Math.sin(angle)]);
  });
  pen("rampart", `M${points.join("L")}Z${circle(middle, 7)}`);
};

/** By look. */
export const SCENERY: Record<string, Sketch | undefined> = {
  clear: sparse("tuft", "l-2.5 -4m4.5 4v-5.5m2 5.5l2.5 -4", 0.55),
  water: sparse("wave", "m-10 0q2.5 -3 5 0t5 0t5 0t5 0", 0.4),
  rough: marks("hill", "m-12 4q7 -13 12 -12t12 12"),
  swamp: marks("reed", "m-9 3h18m-14 4h10m-5 -4v-10m-3 10l-3 -8m9 8l3 -8"),
  desert: marks("dune", "m-11 2q7 -7 12 -3t10 2"),
  town: houses(HOUSES),
  fields,
  forest,
  mountain,
  harbour,
  airfield,
  fortification,
};
